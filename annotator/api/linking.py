"""Knowledge bases, entities and NIL clusters."""

from functools import partial
from typing import Any

from rest_framework.request import Request

from annotator.api import shapes
from annotator.api.base import Page, operation, user_of
from annotator.models import Job, Project, Relink, Role, Upload
from annotator.serializers import inputs
from annotator.services.imports import uploads
from annotator.services.kb import knowledge_bases
from annotator.services.linking import candidates, relinking
from annotator.services.visibility.visibility import for_person

ANYONE = Role.ANNOTATOR


@operation("GET knowledge-bases/", takes=inputs.Query, gives=shapes.KnowledgeBaseData, is_list=True)
def list_knowledge_bases(request: Request, q: str) -> Any:
    """Those that you made, and those of the projects that you lead"""
    return knowledge_bases.available_to(request.user).filter(name__icontains=q)


@operation("POST projects/<int:pk>/kb/", takes=inputs.NewKnowledgeBase, gives=shapes.JobData, status=202)
def build_knowledge_base(request: Request, project: Project, **given: Any) -> Job:
    """Build one from files, and link the project to it"""
    return uploads.receive(project, user_of(request), Upload.Kind.KB, **given)


@operation("PUT projects/<int:pk>/kb/", takes=inputs.KnowledgeBaseChoice, gives=shapes.JobData, status=202)
def switch_knowledge_base(request: Request, project: Project, kb: int | None) -> Job:
    """Link the project to another"""
    return knowledge_bases.request_switch(project, user_of(request), kb)


@operation("GET projects/<int:pk>/entities/", ANYONE, inputs.Search, shapes.EntityData(many=True))
def search_entities(request: Request, project: Project, q: str, type: str, blind: bool) -> Any:
    """Search by English, script, romanization, id or address"""
    return candidates.search(for_person(project, user_of(request).username, blind), q, type)


@operation("POST projects/<int:pk>/entities/", ANYONE, inputs.NewEntity, shapes.EntityData, 201)
def add_entity(request: Request, project: Project, **given: str) -> dict[str, str]:
    """Add an entity that the knowledge base lacks"""
    link = knowledge_bases.add_entity(project, user_of(request), **given).link
    return {"id": link, **candidates.describe(project, [link])[link]}


@operation("GET projects/<int:pk>/links/", ANYONE, inputs.LinkFilter, shapes.LinkData, is_list=True)
def list_links(request: Request, project: Project, **wanted: str) -> Page:
    """The entities and NIL clusters in use

    Here and below, an annotator sees and moves only their own mentions.
    """
    return Page(relinking.listing(project, user_of(request), **wanted), partial(relinking.described, project))


@operation("PUT projects/<int:pk>/links/", ANYONE, inputs.LinkName)
def name_link(request: Request, project: Project, link: str, name: str) -> None:
    """Name a NIL cluster or an added entity"""
    relinking.rename(project, user_of(request), link, name)


@operation("GET projects/<int:pk>/mentions/", ANYONE, inputs.Link, shapes.MentionData, is_list=True)
def list_mentions(request: Request, project: Project, link: str) -> Any:
    """A link's mentions"""
    return relinking.mentions_of(project, user_of(request), link)


@operation("GET projects/<int:pk>/relinks/", ANYONE, gives=shapes.RelinkData, is_list=True)
def list_relinks(request: Request, project: Project) -> Any:
    """The merges, splits, relinkings, renames and declined offers so far"""
    return relinking.history(project, user_of(request))


@operation("POST projects/<int:pk>/relinks/", ANYONE, inputs.Move, shapes.RelinkData, 201)
def relink(request: Request, project: Project, **given: Any) -> Relink:
    """Merge, split or relink: give all of a link's mentions, or `only` some, another"""
    return relinking.move(project, user_of(request), **given)


@operation("POST relinks/<int:pk>/undo/", ANYONE, gives=shapes.RelinkData, status=201)
def undo_relink(request: Request, done: Relink) -> Relink:
    """Take one back"""
    return relinking.undo(done, user_of(request))
