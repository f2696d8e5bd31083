from rest_framework import serializers

from annotator.models import Invitation, Membership, PasswordReset, Role
from annotator.serializers.common import MAX_LAYER_NAME_LENGTH, MAX_USERNAME_LENGTH


class MemberSerializer(serializers.ModelSerializer):
    username = serializers.CharField(source="user.username")

    class Meta:
        model = Membership
        fields = ["username", "role"]


class MemberChoiceSerializer(serializers.Serializer):
    username = serializers.CharField(max_length=MAX_USERNAME_LENGTH)


class MemberRoleSerializer(MemberChoiceSerializer):
    role = serializers.ChoiceField(Role.values)


class HandOverSerializer(MemberChoiceSerializer):
    name = serializers.CharField(max_length=MAX_LAYER_NAME_LENGTH, help_text="Such as “asha (imported)”.")


class HandedOverSerializer(serializers.Serializer):
    documents = serializers.IntegerField(help_text="How many became the member's.")
    left = serializers.IntegerField(help_text="How many did not, because the member has other work on them.")


class NewInvitationSerializer(serializers.Serializer):
    role = serializers.ChoiceField(Role.values, default=Role.ANNOTATOR.value)


class OneTimeLinkSerializer(serializers.Serializer):
    """An invitation or a password reset."""

    link = serializers.SerializerMethodField(help_text="It works once.")

    def get_link(self, row: Invitation | PasswordReset) -> str:
        return self.context["request"].build_absolute_uri(row.get_absolute_url())


class InvitationSerializer(OneTimeLinkSerializer):
    """An invitation that has not been used yet."""

    id = serializers.IntegerField()
    role = serializers.ChoiceField(Role.values)
    created_at = serializers.DateTimeField()
