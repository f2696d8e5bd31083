"""The names that are stored inside JSON, in proposals and in findings. No `UPDATE` can reach their types and links."""

from collections.abc import Callable, Iterator, Mapping
from typing import Literal, NamedTuple

from annotator.models import Project, Proposal
from edl_core import text


class ProposedName(NamedTuple):
    """A name that an upload suggests. `Proposal.names` and `HeldDocument.proposed` store each as a list."""

    start: int
    end: int
    type: str
    mention_type: str
    link: str | None
    translation: str

    def as_mention(self) -> text.Mention:
        return text.Mention(
            start=self.start,
            end=self.end,
            type=self.type,
            mention_type=self.mention_type,
            kb_id=self.link,
            translation=self.translation,
        )


def _proposals(project: Project) -> Iterator[Proposal]:
    return Proposal.objects.filter(document__project=project).iterator()


def proposed_names(project: Project) -> Iterator[tuple[int, ProposedName]]:
    """Each with the id of its document."""
    for proposal in _proposals(project):
        for fields in proposal.names:
            yield proposal.document_id, ProposedName(*fields)


def rewrite_proposals(project: Project, rewrite: Callable[[ProposedName], ProposedName]) -> None:
    for proposal in _proposals(project):
        names = [ProposedName(*fields) for fields in proposal.names]
        rewritten = [rewrite(name) for name in names]
        if rewritten != names:
            proposal.names = rewritten
            proposal.save(update_fields=["names"])


def replace_in_findings(project: Project, field: Literal["type", "link"], replacements: Mapping[str, str]) -> None:
    for finding in project.findings.all():
        affected = [name for name in (finding.held, finding.proposed) if name and name[field] in replacements]
        for name in affected:
            name[field] = replacements[name[field]]
        if affected:
            finding.save(update_fields=["held", "proposed"])
