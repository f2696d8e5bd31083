from django.urls import path

from annotator.api import documents, projects

app_name = "api"
urlpatterns = [
    path("projects/", projects.project_list),
    path("projects/<int:pk>/", projects.project),
    path("projects/<int:pk>/uploads/", projects.upload),
    path("projects/<int:pk>/members/", projects.members),
    path("projects/<int:pk>/invitations/", projects.invite),
    path("projects/<int:pk>/exports/", projects.export_list),
    path("projects/<int:pk>/models/", projects.model_list),
    path("projects/<int:pk>/jobs/", projects.job_list),
    path("projects/<int:pk>/documents/", documents.document_list),
    path("projects/<int:pk>/next/", documents.next_document),
    path("projects/<int:pk>/entities/", documents.search_kb),
    path("projects/<int:pk>/concordance/", documents.search_corpus),
    path("projects/<int:pk>/notes/", documents.note_list),
    path("documents/<int:pk>/", documents.document),
    path("documents/<int:pk>/candidates/", documents.candidates),
    path("documents/<int:pk>/occurrences/", documents.occurrences),
    path("documents/<int:pk>/finish/", documents.finish),
    path("edits/", documents.edit_list),
    path("exports/<int:pk>/file/", projects.export_file, name="export-file"),
    path("models/<int:pk>/pin/", projects.pin),
    path("models/<int:pk>/file/", projects.model_file, name="model-file"),
    path("jobs/<int:pk>/", projects.job),
]
