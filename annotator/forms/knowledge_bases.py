"""Building a knowledge base, and choosing among those that are built."""

from django import forms

from annotator.forms.base import FilesField, IdField, checked_language, model_field
from annotator.models import KnowledgeBase


class NewKnowledgeBaseForm(forms.Form):
    file = FilesField(label="Sources")
    name = model_field(
        KnowledgeBase, "name", required=False, widget=forms.TextInput(attrs={"placeholder": "The file’s, if empty"})
    )
    languages = forms.CharField(
        required=False, widget=forms.TextInput(attrs={"placeholder": "Other languages, with commas"})
    )
    starter = forms.BooleanField(required=False, initial=True)

    def clean_languages(self) -> list[str]:
        names = [name.strip() for name in self.cleaned_data["languages"].split(",")]
        return [checked_language(name) for name in names if name]


class KnowledgeBaseChoice(forms.Form):
    kb = IdField(required=False)
    """None is the starter KB."""


class DeleteKnowledgeBaseForm(forms.Form):
    kb = IdField()
