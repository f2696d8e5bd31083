from annotator.models.document import Document, Suggestions, Upload
from annotator.models.job import Export, Job, ModelVersion, Worker
from annotator.models.layer import Edit, Layer, Mention, NilCluster, Question, Rejection, Review
from annotator.models.lexicon import LexiconEntry, Note
from annotator.models.project import Invitation, Loan, Membership, Project, Role

__all__ = [
    "Document",
    "Edit",
    "Export",
    "Invitation",
    "Job",
    "Layer",
    "LexiconEntry",
    "Loan",
    "Membership",
    "Mention",
    "ModelVersion",
    "NilCluster",
    "Note",
    "Project",
    "Question",
    "Rejection",
    "Review",
    "Role",
    "Suggestions",
    "Upload",
    "Worker",
]
