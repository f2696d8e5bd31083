from django.contrib import admin
from django.contrib.auth import views as auth
from django.urls import include, path

from annotator.views import accounts, documents, lexicon, models, projects, team

project_pages = [
    path("", projects.overview, name="project"),
    path("settings/", projects.edit, name="settings"),
    path("uploads/", projects.upload, name="upload"),
    path("export/", projects.export, name="export"),
    path("next/", documents.next_document, name="next"),
    path("documents/", documents.document_list, name="documents"),
    path("questions/", documents.question_list, name="questions"),
    path("lexicon/", lexicon.lexicon, name="lexicon"),
    path("lexicon/notes.tsv", lexicon.download, name="lexicon-file"),
    path("concordance/", lexicon.concordance_page, name="concordance"),
    path("team/", team.team, name="team"),
    path("models/", models.model_list, name="models"),
]

urlpatterns = [
    path("", projects.home, name="home"),
    path("healthz", accounts.health),
    path("login/", auth.LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("join/<slug:token>/", accounts.join, name="join"),
    path("account/", accounts.account, name="account"),
    path("projects/new/", projects.new, name="new-project"),
    path("projects/sample/", projects.sample, name="sample"),
    path("projects/<int:pk>/", include(project_pages)),
    path("documents/<int:pk>/", documents.room_page, name="room"),
    path("jobs/<int:pk>/cancel/", projects.cancel_job, name="cancel-job"),
    path("api/", include("annotator.api.urls")),
    path("admin/", admin.site.urls),
]
