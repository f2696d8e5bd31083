"""The filters of the adjudication and consistency tabs."""

from django import forms

from annotator.forms.base import SearchForm
from annotator.models import Finding

FINDING_KINDS = [("", "Every kind"), *Finding.Kind.choices]


class DisputeFilter(SearchForm):
    only_waiting = forms.BooleanField(required=False)
    """Only the disputes that the vote cannot settle."""


class FindingFilter(SearchForm):
    kind = forms.ChoiceField(required=False, choices=FINDING_KINDS)
