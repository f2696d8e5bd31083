"""The order of the queue, who gets each document, and the presets of keywords."""

from django import forms

from annotator.forms.base import model_field
from annotator.limits import MAX_PRESET_NAME_LENGTH
from annotator.models import Project
from annotator.services.projects import projects


class QueueForm(forms.ModelForm):
    copies = forms.IntegerField(
        min_value=0,
        max_value=projects.MAX_COPIES,
        label="People who see each document",
        help_text="Two or more give agreement and a vote. With 0, people get only what you assign.",
    )
    blind_percent = forms.IntegerField(
        min_value=0,
        max_value=100,
        label="Blind documents, in percent",
        help_text=(
            "They have no suggestions, and two people see each. "
            "Shared suggestions inflate agreement; these show it as it is."
        ),
    )

    class Meta:
        model = Project
        fields = projects.QUEUE_SETTINGS
        labels = {"keywords": "First: documents about", "order": "Then"}
        help_texts = {
            "keywords": "",
            "order": (
                "A document that one person has begun goes to the next before any new one. Near-duplicates come last."
            ),
        }
        widgets = {
            "keywords": forms.TextInput(
                attrs={"class": "grow", "placeholder": "English keywords; empty for no preference"}
            )
        }


class KeywordsForm(forms.Form):
    keywords = model_field(Project, "keywords")


class PresetName(forms.Form):
    name = forms.CharField(
        max_length=MAX_PRESET_NAME_LENGTH,
        widget=forms.TextInput(
            attrs={"class": "label", "placeholder": "A new preset", "aria-label": "A new preset’s name"}
        ),
    )


class NewPresetForm(PresetName):
    keywords = model_field(
        Project,
        "keywords",
        required=True,
        widget=forms.TextInput(attrs={"class": "grow", "placeholder": "Its keywords", "aria-label": "Its keywords"}),
    )


class ChangePresetForm(PresetName, KeywordsForm):
    """With no keywords, the preset is deleted."""
