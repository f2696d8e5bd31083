from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from annotator.models import Role
from annotator.services import access, accounts, inputs, tallies, team
from annotator.views.base import asked, number, page_of, posted, project_page, user_of


def team_page(request: HttpRequest, pk: int) -> HttpResponse:
    project, reset = access.get_project(request.user, pk, Role.LEAD), None
    if request.method == "POST":
        action = request.POST.get("action")
        if number(request, "withdraw"):
            accounts.withdraw(project, number(request, "withdraw"))
        elif action == "role":
            team.set_role(project, **posted(inputs.MemberRole, request))
            messages.success(request, "The role is changed.")
        elif action == "remove":
            team.remove(project, **posted(inputs.Member, request))
        elif action == "hand-over":
            messages.success(
                request, f"Documents handed over: {team.hand_over(project, **posted(inputs.HandOver, request)):,}."
            )
        elif action == "reset":
            reset = accounts.offer_reset(user_of(request), team.member(project, **posted(inputs.Member, request)).user)
        else:
            accounts.invite(project, **posted(inputs.NewInvitation, request))
        if reset is None:
            return redirect("team", pk) if access.role_in(request.user, pk) == Role.LEAD else redirect("home")
    wanted, counts = asked(inputs.Query, request), tallies.summary_of(project)["people"]
    page = page_of(request, team.listing(project, **wanted))
    invitations = accounts.open_invitations().filter(project=project).order_by("-pk")
    return project_page(
        request,
        "team",
        project,
        page=page,
        members=[(member, counts.get(member.user.username, {}).get("documents", 0)) for member in page],
        invitations=[(own, request.build_absolute_uri(own.get_absolute_url())) for own in invitations],
        reset=reset and (reset.user.username, request.build_absolute_uri(reset.get_absolute_url())),
        imported=[name for name in team.people_with_work(project) if name.endswith(team.IMPORTED)],
        usernames=team.usernames(project),
        roles=Role.values,
        **wanted,
    )
