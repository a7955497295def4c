import pytest
from hypothesis import settings
from public_data import NO_SHARED_DATA, SHARED_DATA

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """The folder of public test data, which is not part of the project."""
    if NO_SHARED_DATA:
        pytest.skip(NO_SHARED_DATA)
    return SHARED_DATA
