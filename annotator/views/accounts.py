from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm, UserCreationForm
from django.contrib.auth.models import User
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from annotator.services import accounts
from annotator.views.base import user_of


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    connection.ensure_connection()
    return HttpResponse("ok", content_type="text/plain")


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = accounts.open_invitations().filter(token=token).first()
    if invitation is None:
        return render(request, "accounts/used.html", status=404)
    form: UserCreationForm[User] = UserCreationForm(request.POST or None)
    if request.method == "POST" and request.user.is_authenticated:
        accounts.accept(invitation, user_of(request))
    elif form.is_valid():
        user = form.save(commit=False)
        accounts.accept(invitation, user)
        login(request, user)
    else:
        form.fields["username"].help_text = form.fields["password2"].help_text = ""
        form.fields["password1"].help_text = "At least 8 characters."
        return render(request, "accounts/join.html", {"form": form, "invitation": invitation})
    return redirect(invitation.project or "home")


def account(request: HttpRequest) -> HttpResponse:
    user, wants_token = user_of(request), "token" in request.POST
    form = PasswordChangeForm(user, None if wants_token else request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed.")
        return redirect("account")
    form.fields["new_password1"].help_text, form.fields["new_password2"].help_text = (
        "At least 8 characters.",
        "",
    )
    token = accounts.new_api_token(user) if wants_token else ""
    return render(request, "accounts/account.html", {"form": form, "token": token})
