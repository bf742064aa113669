"""The baseline: a Kivy app of one button, in a window like ours, at Kivy's usual 60 fps."""

import os


def configure(width, height):
    os.environ.update(
        KIVY_NO_ARGS="1",
        KIVY_NO_CONFIG="1",
        KIVY_NO_FILELOG="1",
        KIVY_NO_CONSOLELOG="1",
        KIVY_TEXT="sdl2",
        KIVY_IMAGE="sdl2",
        KCFG_GRAPHICS_WIDTH=str(width),
        KCFG_GRAPHICS_HEIGHT=str(height),
        KCFG_GRAPHICS_MULTISAMPLES="0",
    )


def main():
    configure(800, 480)
    from kivy.app import App
    from kivy.uix.button import Button

    class Bare(App):
        def build(self):
            return Button(text="Roll")

    Bare().run()


if __name__ == "__main__":
    main()
