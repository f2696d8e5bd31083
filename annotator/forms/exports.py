"""Asking for an export of a corpus."""

from django import forms

from annotator.forms.base import model_field
from annotator.models import Layer
from edl_core.formats import WRITERS


class ExportForm(forms.Form):
    of = model_field(Layer, "name")
    """One of `exports.sources`, which the service checks."""
    format = forms.ChoiceField(choices=[(name, name) for name in WRITERS], initial=next(iter(WRITERS)))
    split = forms.BooleanField(required=False)
