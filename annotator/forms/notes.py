"""The team's notes on words."""

from django import forms

from annotator.forms.base import model_field
from annotator.models import Note
from edl_core.reading.notes import NOTE_KINDS


class NewNoteForm(forms.ModelForm):
    kind = forms.ChoiceField(choices=NOTE_KINDS, widget=forms.Select(attrs={"aria-label": "Kind"}))

    class Meta:
        model = Note
        fields = ["word", "kind", "value"]
        widgets = {
            "word": forms.TextInput(
                attrs={"class": "grow", "dir": "auto", "placeholder": "Word, in its script", "aria-label": "Word"}
            ),
            "value": forms.TextInput(
                attrs={"class": "grow", "placeholder": "English, or a designator’s type", "aria-label": "Meaning"}
            ),
        }


class NoteChoice(forms.Form):
    """Names a note by what it is about, which still holds if somebody has replaced it meanwhile."""

    word = model_field(Note, "word")
    kind = model_field(Note, "kind")
    lang = model_field(Note, "lang", required=False)

    def is_about(self, note: Note) -> bool:
        return all(self[name].value() == getattr(note, name) for name in ("word", "kind", "lang"))


class ChangeNoteForm(NoteChoice):
    value = model_field(Note, "value", required=False)
    """With none, the note is deleted."""


class UndoNoteForm(forms.Form):
    undo = forms.CharField()
    """The button names its change, so that a second click on it does not undo another."""
