from typing import TypeVar

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm, UserCreationForm
from django.contrib.auth.models import User
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from annotator.services.team import accounts
from annotator.views.base import user_of

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"
F = TypeVar("F", bound=Form)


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
        login(request, user, PASSWORD_BACKEND)
    else:
        form.fields["username"].help_text = form.fields["password2"].help_text = ""
        form.fields["password1"].help_text = "At least 8 characters."
        return render(request, "accounts/join.html", {"form": form, "invitation": invitation})
    return redirect(invitation.project or "home")


@login_not_required
def reset_password(request: HttpRequest, token: str) -> HttpResponse:
    reset = accounts.open_reset(token)
    if reset is None:
        return render(request, "accounts/used.html", status=404)
    form = _briefly(SetPasswordForm(reset.user, request.POST or None))
    if form.is_valid():
        accounts.use_reset(reset, form.cleaned_data["new_password1"])
        login(request, reset.user, PASSWORD_BACKEND)
        messages.success(request, "Your password is changed.")
        return redirect("home")
    return render(request, "accounts/reset.html", {"form": form, "reset": reset})


def _briefly(form: F) -> F:
    form.fields["new_password1"].help_text, form.fields["new_password2"].help_text = "At least 8 characters.", ""
    return form


@never_cache
def account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    if request.POST.get("token") == "new":
        # It is shown after a redirect, or reloading the page would make another and end this one.
        request.session["new_token"] = accounts.new_api_token(user)
        return redirect("account")
    if request.POST.get("token") == "revoke":
        accounts.revoke_api_token(user)
        messages.success(request, "The token no longer works.")
        return redirect("account")

    has_token = hasattr(user, "auth_token")
    form = _briefly(PasswordChangeForm(user, request.POST or None))
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed.")
        if has_token:
            messages.success(request, "Your API token no longer works. Make another if you need one.")
        return redirect("account")
    token = request.session.pop("new_token", "")
    return render(request, "accounts/account.html", {"form": form, "token": token, "has_token": has_token})
