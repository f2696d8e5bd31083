from django.contrib import admin
from django.contrib.auth import views as auth
from django.urls import include, path

from annotator.views import (
    accounts,
    documents,
    entities,
    exports,
    health,
    knowledge,
    lexicon,
    models,
    projects,
    quality,
    review,
    room,
    team,
    uploads,
)

project_pages = [
    path("", projects.overview, name="project"),
    path("next/", room.next_document, name="next"),
    path("documents/", documents.document_list, name="documents"),
    path("entities/", entities.entity_list, name="entities"),
    path("entities/mentions/", entities.entity, name="entity"),
    path("lexicon/", lexicon.lexicon, name="lexicon"),
    path("lexicon/notes.tsv", lexicon.download, name="lexicon-file"),
    path("concordance/", lexicon.concordance_page, name="concordance"),
    path("disputes/", review.disputes, name="disputes"),
    path("consistency/", review.findings, name="findings"),
    path("questions/", review.question_list, name="questions"),
    path("dashboard/", quality.dashboard_page, name="dashboard"),
    path("scores/", quality.score_list, name="scores"),
    path("models/", models.model_list, name="models"),
    path("export/", exports.export, name="export"),
    path("team/", team.team_page, name="team"),
    path("queue/", documents.queue_settings, name="queue"),
    path("uploads/", uploads.upload_list, name="files"),
    path("kb/", knowledge.knowledge_base, name="kb"),
    path("settings/", projects.edit, name="settings"),
    path("settings/types/", projects.edit_types, name="types"),
    path("delete/", projects.delete, name="delete-project"),
]

urlpatterns = [
    path("api/", include("annotator.api.urls")),
    path("", projects.home, name="home"),
    path("healthz", health.web),
    path("healthz/all", health.everything),
    path("login/", auth.LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("join/<slug:token>/", accounts.join, name="join"),
    path("reset/<slug:token>/", accounts.reset_password, name="reset"),
    path("account/", accounts.account, name="account"),
    path("projects/new/", projects.new, name="new-project"),
    path("projects/sample/", projects.sample, name="sample"),
    path("projects/<int:pk>/", include(project_pages)),
    path("documents/<int:pk>/", room.room_page, name="room"),
    path("uploads/<int:pk>/", uploads.preview, name="preview"),
    path("uploads/<int:pk>/delete/", uploads.delete_upload, name="delete-upload"),
    path("scores/<int:pk>/", quality.score, name="score"),
    path("jobs/<int:pk>/cancel/", projects.cancel_job, name="cancel-job"),
    path("admin/", admin.site.urls),
]
handler500 = "annotator.views.middleware.server_error"
