"""Finding documents, acting on several at once, and opening one."""

from django import forms

from annotator.forms.base import FilterForm, IdField, ListField, SearchForm, model_field
from annotator.limits import MAX_TOPIC_NUMBER
from annotator.models import Layer, Project
from annotator.services.projects import document_actions, document_search, projects

SUGGESTED_COPIES = 2
"""The fewest people between whom there can be agreement."""


class DocumentFilter(SearchForm):
    keywords = model_field(Project, "keywords")
    topic = forms.IntegerField(required=False, min_value=0, max_value=MAX_TOPIC_NUMBER)
    state = forms.ChoiceField(required=False, choices=document_search.STATES)


class DocumentActionForm(forms.Form):
    ids = ListField(IdField())
    action = forms.ChoiceField(choices=document_actions.ACTIONS, widget=forms.Select(attrs={"aria-label": "Action"}))
    person = model_field(Layer, "name", required=False)
    copies = forms.IntegerField(
        required=False,
        initial=SUGGESTED_COPIES,
        min_value=0,
        max_value=projects.MAX_COPIES,
        widget=forms.NumberInput(attrs={"aria-label": "How many people"}),
    )

    def ticked(self) -> list[int]:
        return getattr(self, "cleaned_data", {}).get("ids", [])


class LayerChoice(FilterForm):
    """Whose work the room shows, if it is not the viewer's."""

    of = model_field(Layer, "name", required=False, empty_value=None)
