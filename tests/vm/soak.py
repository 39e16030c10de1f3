#!/usr/bin/env python3
"""soak.py [ROUNDS]: hotplugs and VT switches must leave memory and descriptors as they were."""

import sys
import unittest

sys.dont_write_bytecode = True

from harness import MachineTest, booted

ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 200
WARM_UP = 10
SLACK_KB = 64


class Soak(MachineTest):
    def cycle(self):
        self.vm.plug_screen("off")
        self.assert_screen(False, seen=self.picture().__eq__)
        self.vm.plug_screen("detect")
        self.assert_shows()
        self.vm.run("chvt 2")
        self.assert_screen(False, seen=self.picture().__eq__)
        self.vm.run("chvt 1")
        self.assert_shows()
        self.plug("mouse", "BTN_LEFT REL_X REL_Y").unplug()

    def usage(self, rounds):
        for _ in range(rounds):
            self.cycle()
        self.wait_for(f"! ls -l /proc/{self.pid}/fd | grep deleted")
        command = "ls fd | wc -l; wc -l <maps; awk '/^RssAnon/ {print $2}' status"
        counts = self.vm.run(f"cd /proc/{self.pid}; {command}")
        descriptors, mappings, memory = map(int, counts.split())
        print(f"after {rounds} rounds: {descriptors} descriptors, {mappings} mappings, {memory} kB")
        return descriptors, mappings, memory

    def runTest(self):
        self.view()
        self.assert_shows()
        before, after = self.usage(WARM_UP), self.usage(ROUNDS)
        self.assertEqual(after[:2], before[:2])
        self.assertLessEqual(after[2], before[2] + SLACK_KB)


with booted("virtio", []):
    sys.exit(not unittest.TextTestRunner().run(Soak()).wasSuccessful())
