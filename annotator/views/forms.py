from django import forms

from annotator.models import Export, Role, Upload
from edl_core.errors import EdlError
from edl_core.reading.notes import NOTE_KINDS
from edl_core.text import DEFAULT_TYPES, language_code


class Words(forms.CharField):
    """A list, typed with spaces or commas between its items."""

    def prepare_value(self, value: object) -> object:
        return " ".join(value) if isinstance(value, list) else value

    def clean(self, value: object) -> list[str]:
        return str(super().clean(value)).replace(",", " ").split()


class ProjectForm(forms.Form):
    name = forms.CharField(max_length=100, widget=forms.TextInput({"autofocus": True}))
    types = Words(
        initial=list(DEFAULT_TYPES),
        label="Types of name",
        help_text="The first nine get the keys 1 to 9. The usual five are person, organisation, "
        "country or town (GPE), natural location, and facility.",
    )


class NewProjectForm(ProjectForm):
    lang = forms.CharField(
        label="Language",
        help_text="Its English name or its ISO 639 code. Any language will do.",
        widget=forms.TextInput({"list": "languages", "autocomplete": "off"}),
    )
    field_order = ["name", "lang"]

    def clean_lang(self) -> str:
        try:
            return language_code(self.cleaned_data["lang"])
        except EdlError as error:
            raise forms.ValidationError(str(error)) from error


class SettingsForm(ProjectForm):
    genre = forms.CharField(max_length=50, required=False, help_text="For new documents that name none, such as news.")
    guidelines = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 8}),
        help_text="Annotators see these when they press ? in the room.",
    )
    translation_model = forms.CharField(
        max_length=200,
        required=False,
        help_text="A Hugging Face model that translates into English, such as Helsinki-NLP/opus-mt-mul-en. "
        "It is used for documents that came with no translation. The model is downloaded; your text never "
        "leaves this installation.",
    )


class UploadForm(forms.Form):
    kind = forms.ChoiceField(choices=Upload.Kind.choices)


class ExportForm(forms.Form):
    format = forms.ChoiceField(choices=Export.Format.choices)


class TeamForm(forms.Form):
    invite = forms.ChoiceField(choices=Role.choices, required=False)
    withdraw = forms.IntegerField(required=False)
    remove = forms.IntegerField(required=False)


class ModelsForm(forms.Form):
    preset = forms.CharField(required=False)
    pin = forms.IntegerField(required=False)


class NoteForm(forms.Form):
    kind = forms.ChoiceField(choices=list(NOTE_KINDS.items()))
    word = forms.CharField(max_length=100)
    value = forms.CharField(max_length=300, required=False)
    lang = forms.CharField(max_length=3, required=False)


class AnswerForm(forms.Form):
    question = forms.IntegerField()
    answer = forms.CharField(max_length=2000)
