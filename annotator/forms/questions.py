"""Answering an annotator's question."""

from django import forms

MAX_ANSWER_LENGTH = 2000


class AnswerForm(forms.Form):
    text = forms.CharField(max_length=MAX_ANSWER_LENGTH)
    asked = forms.CharField(required=False, empty_value=None)
    """The question as the page showed it."""
