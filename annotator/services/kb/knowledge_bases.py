"""The knowledge base that a project links to, the entities that its team adds, and the KBs that a lead can use."""

import secrets
from functools import lru_cache

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet

from annotator.job_kinds import JobKind
from annotator.limits import ID_LENGTH
from annotator.models import AddedEntity, Job, KnowledgeBase, Project, Role
from annotator.services import access, locks
from annotator.services.jobs import runs
from annotator.services.schedule import changes
from edl_core import kb as engine
from edl_core.errors import EdlError
from edl_core.kb.ids import id_in
from edl_core.linking.linker import ADDED_POPULARITY
from edl_core.progress import Progress, quiet
from edl_core.text import NIL

open_kb = lru_cache(maxsize=8)(engine.KnowledgeBase)


def kb_for(project: Project, progress: Progress = quiet) -> engine.KnowledgeBase:
    """For jobs, which can wait for the starter KB to be built."""
    return open_kb(project.kb.folder) if project.kb else engine.starter_kb(progress)


def kb_if_built(project: Project) -> engine.KnowledgeBase | None:
    return open_kb(project.kb.folder) if project.kb else engine.starter_kb_if_built()


def as_entities(added: QuerySet[AddedEntity]) -> list[engine.Entity]:
    rows = added.filter(is_dormant=False).values_list("link", "name", "type", "description")
    return [
        engine.Entity(link, name, type, description, popularity=ADDED_POPULARITY)
        for link, name, type, description in rows
    ]


def former_kb(project: Project, kb_switches: int) -> engine.KnowledgeBase | None:
    """The one that the project had after so many switches, unless it has been deleted."""
    if str(kb_switches) not in project.former_kbs:
        return None
    folder_name = project.former_kbs[str(kb_switches)]
    if folder_name is None:
        return engine.starter_kb_if_built()
    row = KnowledgeBase.objects.filter(folder_name=folder_name).first()
    return open_kb(row.folder) if row else None


def add_entity(project: Project, user: User, name: str, type: str, description: str = "", id: str = "") -> AddedEntity:
    """`id` may be its Wikidata address or id, so that a later KB takes it over."""
    link = id_in(id) or f"A{secrets.token_hex(4)}"
    if link.startswith(NIL) or len(link.split()) > 1 or len(link) > ID_LENGTH:
        raise EdlError(f"An id is one word that does not start with {NIL}, such as Q90.")
    with locks.changing(project.pk):
        project.refresh_from_db()
        type = project.current_type(type)
        if type and type not in project.types:
            raise EdlError(f"This project has no type {type}.")
        kb = kb_if_built(project)
        in_kb = kb.get([link]).get(link) if kb else None
        if known := in_kb or project.added.filter(link=link, is_dormant=False).first():
            raise EdlError(f"{link} is already there, as {known.name}. Search for it by that id.")
        changes.aids_changed(project)
        fields = {"name": name, "type": type, "description": description, "author": user.username, "is_dormant": False}
        return project.added.update_or_create(link=link, defaults=fields)[0]


def available_to(user: access.Person) -> QuerySet[KnowledgeBase]:
    in_use = access.projects_of(user, Role.LEAD).exclude(kb=None).values("kb")
    return KnowledgeBase.objects.filter(Q(owner=user.pk) | Q(pk__in=in_use))


def request_switch(project: Project, user: User, kb: int | None) -> Job:
    """None is the starter KB."""
    chosen = available_to(user).filter(pk=kb or 0).first()
    if kb and not chosen:
        raise EdlError("You have no such knowledge base.")
    subject = f"switching to {chosen or 'the starter KB'}"
    return runs.enqueue(JobKind.KB, project, user, subject, kb=chosen.pk if chosen else None)


@transaction.atomic
def delete(user: User, kb: int) -> None:
    """Housekeeping removes its files."""
    if not KnowledgeBase.objects.filter(pk=kb, owner=user, project=None).delete()[0]:
        raise EdlError("Only its maker can delete a knowledge base, and only when no project uses it.")
