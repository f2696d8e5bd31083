"""What all forms share: a few kinds of field, and the reading of a form's values."""

from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.core.files.uploadedfile import UploadedFile
from django.db import models

from annotator.limits import MAX_QUERY_LENGTH, MAX_ROW_ID
from edl_core.errors import EdlError
from edl_core.text import language_code


def checked(form: forms.BaseForm) -> dict[str, Any]:
    """The form's values. Its first error is raised as a service would raise it, so that a view handles both alike."""
    if form.is_valid():
        return form.cleaned_data
    name, errors = next(iter(form.errors.items()))
    if name == NON_FIELD_ERRORS:
        raise EdlError(errors[0])
    label = name.replace("_", " ").capitalize()
    raise EdlError(f"{label}: {errors[0]}")


def model_field(model: type[models.Model], name: str, **options: Any) -> forms.Field:
    """A form field with the limits and choices of a model's field, for a form that is not about one row."""
    column = model._meta.get_field(name)
    assert isinstance(column, models.Field)
    options.setdefault("help_text", "")  # a model's is written for developers
    field = column.formfield(**options)
    assert field is not None
    return field


def checked_language(name_or_code: str) -> str:
    """The language's ISO 639-3 code."""
    try:
        return language_code(name_or_code)
    except EdlError as error:
        raise forms.ValidationError(str(error)) from error


class IdField(forms.IntegerField):
    """A whole number that a database can compare with a primary key."""

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=MAX_ROW_ID, **options)


class ListField(forms.Field):
    """Any number of inputs with one name. The field `each` checks them one by one."""

    widget = forms.MultipleHiddenInput

    def __init__(self, each: forms.Field) -> None:
        super().__init__(required=False)
        self.each = each

    def to_python(self, value: list[str] | None) -> list[Any]:
        return [self.each.clean(item) for item in value or []]


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    """Several files at once. An empty one is let through, since a folder may hold some."""

    widget = FilesInput

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_empty_file=True, **options)

    def clean(self, data: list[UploadedFile], initial: None = None) -> list[UploadedFile]:
        self.validate(data)
        clean_file = super().clean
        return [clean_file(file) for file in data]


class FilterForm(forms.Form):
    """The query of a page's address. None of its fields may be required."""

    def values(self) -> dict[str, Any]:
        """Every filter's value. One that makes no sense counts as not given, so that the page still opens."""
        self.full_clean()
        not_given = {name: field.to_python(None) for name, field in self.fields.items()}
        return not_given | self.cleaned_data


class SearchForm(FilterForm):
    q = forms.CharField(required=False, max_length=MAX_QUERY_LENGTH)
