"""Confirming that a project or an upload is to be deleted, with what the page had said would go."""

from django import forms
from django.http import QueryDict

from annotator.forms.base import IdField
from annotator.services.maintenance.stakes import AtStake


class DeleteForm(forms.Form):
    last_edit = IdField(required=False)
    """The last edit that the page had counted."""


class DeleteProjectForm(DeleteForm):
    name = forms.CharField(required=False)


class DeleteUploadForm(DeleteForm):
    """It has a field for each count of `at_stake`, in which the page sends back the count that it showed."""

    def __init__(self, data: QueryDict, at_stake: AtStake) -> None:
        super().__init__(data)
        self.counted = list(at_stake)
        for name in self.counted:
            self.fields[name] = forms.IntegerField(required=False)

    def counts_shown(self) -> dict[str, int]:
        return {name: self.cleaned_data[name] for name in self.counted if self.cleaned_data[name] is not None}
