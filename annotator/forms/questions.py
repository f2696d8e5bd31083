"""Answering an annotator's question."""

from django import forms

from annotator.limits import MAX_ANSWER_LENGTH


class AnswerForm(forms.Form):
    text = forms.CharField(max_length=MAX_ANSWER_LENGTH)
    asked = forms.CharField(required=False, empty_value=None)
    """The question as the page showed it."""
