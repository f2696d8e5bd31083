from annotator.models.document import Content, Document, Proposal, Suggestions
from annotator.models.entity import AddedEntity, ClusterName, KnowledgeBase, NilCluster, Relink
from annotator.models.fingerprint import Fingerprint
from annotator.models.installation import Installation
from annotator.models.job import Job, Worker
from annotator.models.layer import ADJUDICATED, Edit, Layer, Mention, Question, Rejection, Review
from annotator.models.lexicon import LexiconEntry, Note
from annotator.models.output import Export, ModelVersion
from annotator.models.project import Invitation, Loan, Membership, Order, PasswordReset, Project, Role
from annotator.models.review import Finding, Score, Summary, Tally
from annotator.models.upload import Upload

__all__ = [
    "ADJUDICATED",
    "AddedEntity",
    "ClusterName",
    "Content",
    "Document",
    "Edit",
    "Export",
    "Finding",
    "Fingerprint",
    "Installation",
    "Invitation",
    "Job",
    "KnowledgeBase",
    "Layer",
    "LexiconEntry",
    "Loan",
    "Membership",
    "Mention",
    "ModelVersion",
    "NilCluster",
    "Note",
    "Order",
    "PasswordReset",
    "Project",
    "Proposal",
    "Question",
    "Rejection",
    "Relink",
    "Review",
    "Role",
    "Score",
    "Suggestions",
    "Summary",
    "Tally",
    "Upload",
    "Worker",
]
