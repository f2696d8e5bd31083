"""A project's members and their roles."""

from django.db.models import Exists, OuterRef, QuerySet
from django.shortcuts import get_object_or_404

from annotator.models import ADJUDICATED, IMPORTED, Layer, Membership, Project, Role
from annotator.services import locks
from annotator.services.schedule import changes
from annotator.services.team import roles
from edl_core.errors import EdlError

USERNAME_LENGTH = 150
"""As in Django. A layer's name has room for this many characters and the mark of imported work."""


def member(project: Project, username: str) -> Membership:
    return get_object_or_404(project.memberships.select_related("user"), user__username=username)


def listing(project: Project, q: str = "") -> QuerySet[Membership]:
    return project.memberships.filter(user__username__icontains=q).select_related("user").order_by("user__username")


def usernames(project: Project) -> list[str]:
    return list(project.memberships.order_by("user__username").values_list("user__username", flat=True))


def people_with_work(project: Project) -> list[str]:
    layers = project.layers.of_annotators().with_work()
    return list(layers.order_by("name").values_list("name", flat=True).distinct())


def outsider(name: str) -> str:
    """The name for the layers of somebody who is not a member, such as "asha (imported)"."""
    if name.endswith(IMPORTED) or name in ("", ADJUDICATED):
        return name
    return name[:USERNAME_LENGTH] + IMPORTED


def _keep_a_lead(project: Project) -> None:
    if not project.memberships.filter(role=Role.LEAD).exists():
        raise EdlError("A project needs a lead. Make somebody else one first.")


def set_role(project: Project, username: str, role: str) -> Membership:
    with locks.changing(project.pk):
        membership = roles.give(project, member(project, username).user, role)
        _keep_a_lead(project)
    return membership


def remove(project: Project, username: str) -> None:
    """Their work stays in the project, and what they left unfinished goes back to the queue."""
    with locks.changing(project.pk):
        roles.end(project, member(project, username).user)
        _keep_a_lead(project)
        unfinished = project.layers.filter(name=username, finished_at=None)
        changes.documents_changed(project, unfinished.values("document"))


def count_documents(project: Project, name: str) -> int:
    return project.layers.filter(name=name).count()


def hand_over(project: Project, name: str, username: str) -> int:
    """Give imported work to a member, in the documents where they have none. Returns how many those are."""
    if not name.endswith(IMPORTED):
        raise EdlError("Only imported work can be handed over.")
    with locks.changing(project.pk):
        member(project, username)  # refuses anybody who is not one
        imported = project.layers.filter(name=name)
        members_layers = project.layers.filter(name=username)
        for empty in members_layers.without_work().filter(document__in=imported.values("document")):
            _replace_empty_layer(empty, imported.get(document=empty.document_id))
        member_has_layer = Exists(members_layers.filter(document=OuterRef("document")))
        given = imported.filter(~member_has_layer)
        changes.layers_changed(given)
        count = given.update(name=username, is_taken=True)
        changes.documents_changed(project, members_layers.values("document"))
    return count


def _replace_empty_layer(empty: Layer, imported: Layer) -> None:
    """The imported layer takes over the empty one's questions and history.

    Its revision must come to pass both layers', or an open room would not fetch it.
    """
    for question in empty.questions.exclude(text=""):
        if earlier := imported.questions.filter(sentence=question.sentence).first():  # a sentence has only one
            question.text = f"{earlier.text}\n{question.text}".strip()
            earlier.delete()
        question.layer = imported
        question.save()
    empty.edits.exclude(uid__in=imported.edits.values("uid")).update(layer=imported)
    Layer.objects.filter(pk=imported.pk).update(revision=max(imported.revision, empty.revision))
    empty.delete()
