from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from annotator.services import access, accounts
from annotator.views.base import posted, project_page
from annotator.views.forms import TeamForm


def team(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, lead=True)
    if request.method == "POST":
        given = posted(TeamForm, request)
        if given["invite"]:
            accounts.invite(project, given["invite"])
        elif given["withdraw"]:
            accounts.withdraw(project, given["withdraw"])
        elif given["remove"]:
            accounts.remove_member(project, given["remove"])
        return redirect("home") if given["remove"] == request.user.pk else redirect("team", pk)
    finished = Q(user__layers__document__project=project, user__layers__finished_at__isnull=False)
    members = project.memberships.select_related("user").annotate(finished=Count("user__layers", filter=finished))
    invitations = [
        (invitation, request.build_absolute_uri(invitation.get_absolute_url()))
        for invitation in accounts.open_invitations().filter(project=project).order_by("-pk")
    ]
    return project_page(request, "team", project, members=members.order_by("pk"), invitations=invitations)
