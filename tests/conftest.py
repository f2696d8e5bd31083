import os
from pathlib import Path

import pytest
from hypothesis import settings

from edl_core.kb import starter_kb
from tests.server import Server
from tests.tiny_models import save_encoder

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


def pytest_configure():
    """Tests run side by side, so none may have a higher priority than the workers that another is waiting for."""
    os.nice(19)
    os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has everything, so a skip there is a test that was silently lost."""
    report = yield
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.exists():
        pytest.skip("the real data in ../shared is absent")
    return folder


@pytest.fixture(scope="session")
def kb():
    return starter_kb()


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    return str(save_encoder(tmp_path_factory.mktemp("encoder")))


@pytest.fixture
def new_server(tmp_path_factory, kb):
    servers = []

    def make(**options):
        servers.append(Server(tmp_path_factory.mktemp("server"), **options))
        return servers[-1]

    yield make
    for server in servers:
        server.close()
