package cli

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progressIndicator displays a progress bar after a short delay, if stderr is a terminal. setFraction and printNotice accept a
// nil receiver.
type progressIndicator struct {
	command   *commandContext
	label     string
	startTime time.Time
	bar       *progressbar.ProgressBar
}

func (c *commandContext) newProgressIndicator(label string) *progressIndicator {
	return &progressIndicator{command: c, label: label, startTime: time.Now()}
}

func (p *progressIndicator) setFraction(fraction float64) {
	const resolution, displayDelay = 1000, 300 * time.Millisecond
	if p == nil {
		return
	}
	if p.bar == nil {
		if file, ok := p.command.stderr.(*os.File); !ok || time.Since(p.startTime) < displayDelay || !term.IsTerminal(int(file.Fd())) {
			return
		}
		p.bar = progressbar.NewOptions(resolution, progressbar.OptionSetWriter(p.command.stderr), progressbar.OptionSetDescription(p.label),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	}
	_ = p.bar.Set(int(fraction * resolution)) // a display error must not abort the command
}

// printNotice clears the bar and prints notice.
func (p *progressIndicator) printNotice(notice string) {
	if p != nil {
		p.clearBar()
		p.command.printNotices(notice)
	}
}

func (p *progressIndicator) clearBar() {
	if p.bar != nil {
		_ = p.bar.Finish()
		p.bar = nil
	}
}
