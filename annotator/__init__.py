"""The Django app. Views, the API, the admin and tasks call services, which use models and edl_core."""
