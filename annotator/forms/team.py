"""Inviting people, and managing a project's members."""

from django import forms
from django.contrib.auth.models import User

from annotator.forms.base import IdField, model_field
from annotator.models import Invitation, Layer, Membership


class InvitationForm(forms.ModelForm):
    class Meta:
        model = Invitation
        fields = ["role"]


class InvitationChoice(forms.Form):
    invitation = IdField()


class MemberChoice(forms.Form):
    username = model_field(User, "username")


class RoleForm(MemberChoice):
    role = model_field(Membership, "role")


class HandOverForm(MemberChoice):
    name = model_field(Layer, "name")
    """Whose imported work it is, such as “asha (imported)”."""
