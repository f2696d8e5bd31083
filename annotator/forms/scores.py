"""Asking for a score against the gold set."""

from django import forms

from annotator.forms.base import model_field
from annotator.models import Score


class ScoreForm(forms.Form):
    system = model_field(Score, "system")
    """One of `scores.systems`, which the service checks."""
