from commandos.positions import terrain

from wargym import envs


def test_a_terrains_name_stays_text_in_the_picture():
    view = envs.load("commandos", {"stages": [["<b>&"]], "terrains": {"<b>&": terrain()}}).new(0).view(0)
    assert "&lt;b&gt;&amp;" in view.svg()
