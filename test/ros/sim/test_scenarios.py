import pytest
from scenarios import SCENARIOS


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_on_ros(rig, scenario):
    scenario(rig)
