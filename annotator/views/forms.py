"""The forms that show their own errors."""

from django import forms
from django.http import HttpRequest

from annotator.views.base import number
from edl_core.errors import EdlError
from edl_core.text import DEFAULT_TYPES, language_code


def confirmed_edit(request: HttpRequest) -> int | None:
    """The last edit that a delete page had counted."""
    return number(request, "last_edit") if "last_edit" in request.POST else None


class ProjectForm(forms.Form):
    name = forms.CharField(max_length=100)


class NewProjectForm(ProjectForm):
    lang = forms.CharField(
        label="Language",
        help_text="Its English name or its ISO 639 code. Any language will do.",
        widget=forms.TextInput({"list": "languages", "autocomplete": "off"}),
    )
    types = forms.CharField(
        initial=" ".join(DEFAULT_TYPES),
        label="Types of name",
        help_text="The usual five are person, organisation, country or town (GPE), natural location, and facility.",
    )

    def clean_lang(self) -> str:
        try:
            return language_code(self.cleaned_data["lang"])
        except EdlError as error:
            raise forms.ValidationError(str(error)) from error

    def clean_types(self) -> list[str]:
        return str(self.cleaned_data["types"]).replace(",", " ").split()


class SettingsForm(ProjectForm):
    genre = forms.CharField(max_length=50, required=False, help_text="For new documents that name none, such as news.")
    guidelines = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 8}),
        help_text="Annotators see these when they press ? in the room.",
    )
    drops_affixes = forms.BooleanField(
        required=False,
        label="Suggest names without their affixes",
        label_suffix="",
        help_text="Such as “Kathmandu” in “Kathmandu + in”. Otherwise a suggestion covers whole words.",
    )
    translation_model = forms.CharField(
        max_length=200,
        required=False,
        help_text="A Hugging Face model that translates into English, such as Helsinki-NLP/opus-mt-mul-en. "
        "It is used for documents that came with no translation. The model is downloaded; your text never "
        "leaves this installation.",
    )
