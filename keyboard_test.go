package main

import (
	"strings"
	"testing"

	"selforg/render"
	"selforg/scenes/kit/scenetest"
)

func TestShortcutsAndClipboardWorkOnRussianLayout(t *testing.T) {
	const keyCodeS, keyCodeD, keyCodeV = 39, 40, 55 // X11 key codes, which do not depend on the layout
	const fileName = "карта.toml"
	e, controlBounds := newEnvironment(t), computeControlBounds(t)
	e.startDisplay()
	scenetest.RequirePrograms(t, "setxkbmap", "xclip")
	e.startProcess(e.newSelforgCommand())
	windowID := e.runXdotool("search --sync --onlyvisible --name Self-organizing")
	e.runXdotool("windowmove --sync %[1]s 0 0 windowfocus --sync %[1]s", windowID)
	readButtonColor := func() render.Color { return e.readPixel(controlBounds["record"].At(0.1, 0.2)) }
	e.waitUntil("the window is drawn", func() bool { return readButtonColor() == render.LightTheme.Sample })

	clipboardOwner := e.newCommand("xclip", "-quiet", "-selection", "clipboard")
	clipboardOwner.Stdin = strings.NewReader(fileName + "\n")
	e.startProcess(clipboardOwner)
	e.waitUntil("the clipboard holds text", func() bool { return e.newCommand("xclip", "-out", "-selection", "clipboard").Run() == nil })
	e.runXdotool("key shift") // the first key press resets the server's layout to that of xdotool's virtual keyboard
	if output, err := e.newCommand("setxkbmap", "ru").CombinedOutput(); err != nil {
		t.Fatalf("setxkbmap: %v %s", err, output)
	}

	e.runXdotool("key %d", keyCodeD)
	e.waitUntil("the theme is dark", func() bool { return readButtonColor() == render.DarkTheme.Sample })
	e.runXdotool("keydown ctrl key %d", keyCodeS)
	e.waitUntil("the save dialog is open", func() bool { return readButtonColor() != render.DarkTheme.Sample })
	e.runXdotool("sleep 0.5 key %d sleep 0.5 keyup ctrl key Return", keyCodeV)
	e.waitForFile(fileName)
}
