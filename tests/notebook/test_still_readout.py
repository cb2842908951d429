from pcalearn.notebook import explore
from pcalearn.scenes.scene import Scene


class Still(Scene):
    alt = "An empty picture."

    def draw(self, figure):
        figure.subplots()

    def move(self):
        return {"share": "95%"}


def test_a_scene_with_no_controls_prints_its_readout(capsys):
    explore(Still())
    assert "share: 95%" in capsys.readouterr().out.splitlines()
