package window

import (
	"fmt"
	"os"
	"runtime"

	"github.com/atotto/clipboard"

	"selforg/internal/i18n"
)

// prepareClipboard returns an error if the system has no clipboard program.
func prepareClipboard() error {
	if clipboard.Unsupported {
		return i18n.Error("copy and paste need one of the programs xclip, xsel and wl-clipboard")
	}
	if runtime.GOOS == "darwin" { // pbcopy and pbpaste use MacRoman if no locale is set, as after a launch from Finder
		return os.Setenv("LC_CTYPE", "UTF-8")
	}
	return nil
}

func (desktopHost) ReadClipboardText() (string, error) {
	if err := prepareClipboard(); err != nil {
		return "", err
	}
	text, _ := clipboard.ReadAll() // the library reports a clipboard without text as an error
	return text, nil
}

func (desktopHost) WriteClipboardText(text string) error {
	if err := prepareClipboard(); err != nil {
		return err
	}
	if err := clipboard.WriteAll(text); err != nil {
		return fmt.Errorf("%s: %w", i18n.Translate("cannot write to the clipboard"), err)
	}
	return nil
}
