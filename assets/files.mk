DEMO_FILES = assets/demo/demo.teselo
