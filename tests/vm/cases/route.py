"""The example that gives a kiosk a route."""

from harness import MachineTest, on

LINE = """<objectgroup><object id="1"><properties>
  <property name="teselo.stroke" type="color" value="#ff1668dc"/>
  <property name="teselo.stroke-width" type="float" value="12"/>
</properties><polyline points="700,500 300,500 300,200"/></object></objectgroup></map>"""
SETTINGS = "[control]\nsocket = /tmp/route\n[idle]\nreset = 0\n"


class Route(MachineTest):
    @classmethod
    def add_content(cls, folder):
        still = (folder / "still.tmx").read_text()
        (folder / "route.tmx").write_text(still.replace("</map>", LINE))
        (folder / "route.teselo").write_text("[world hall]\nformat = tiled\nmaps = still.tmx\n")
        (folder / "route.ini").write_text(SETTINGS)

    def show_and_end(self, *commands):
        # BusyBox has a "route" too.
        self.start("/usr/bin/route route.teselo route.ini hall 700,500 300,500 300,200")
        self.assert_shows("route.tmx --at 160,120")
        for command in commands:
            self.vm.run(f"teselo control /tmp/route {command}")
        self.assert_shows()

    @on("cirrus")
    def test_the_route_example_forgets_at_home(self):
        self.show_and_end("home")

    @on("cirrus")
    def test_the_route_example_survives_a_reload(self):
        self.show_and_end("reload", "home")
