package dialogs

import (
	"path/filepath"
	"slices"
	"strings"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/sim/host"
	"selforg/sim/record"
	"selforg/sim/widget"
)

// FilePickerOptions configures a FilePicker.
type FilePickerOptions struct {
	Title      string
	Extensions []string // lowercase extensions of the listed files; when saving, the first is appended to a name that lacks it
	IsSaving   bool
	FileName   string            // initial content of the name field
	OnAccept   func(path string) // receives an absolute path
	Parent     Dialog            // reopened on cancellation; may be nil
}

// FilePicker chooses a file to open or to write. It asks for confirmation before it accepts an existing file for writing.
type FilePicker struct {
	FilePickerOptions

	directory     string
	entries       []directoryEntry
	err           error
	overwritePath string // an existing file whose replacement awaits confirmation
}

type directoryEntry struct {
	name        string
	isDirectory bool
}

// NewFilePicker returns a picker that lists the working directory.
func NewFilePicker(env *Environment, options FilePickerOptions) *FilePicker {
	p := &FilePicker{FilePickerOptions: options}
	p.changeDirectory(env, env.Store.GetWorkingDirectory())
	return p
}

// changeDirectory lists the subdirectories of directory, then its matching files. If it is unreadable, the current listing stays.
func (p *FilePicker) changeDirectory(env *Environment, directory string) {
	entries, err := env.Host.ReadDirectory(directory)
	p.err = err
	if err != nil && p.directory != "" {
		return
	}
	var subdirectories, files []directoryEntry
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case strings.HasPrefix(name, "."):
		// A symbolic link or a Windows junction is neither a directory nor a regular file until it is followed.
		case entry.IsDir() || !entry.Type().IsRegular() && host.IsDirectory(env.Host, filepath.Join(directory, name)):
			subdirectories = append(subdirectories, directoryEntry{name: name, isDirectory: true})
		case slices.Contains(p.Extensions, strings.ToLower(filepath.Ext(name))):
			files = append(files, directoryEntry{name: name})
		}
	}
	p.directory = directory
	p.entries = slices.Concat(subdirectories, files)
	p.overwritePath = ""
	env.UI.ScrollToTop("files")
}

// DrawDialog implements Dialog.
func (p *FilePicker) DrawDialog(env *Environment) bool {
	u := env.UI
	r, isClosed := u.DrawDialog(p.Title, 640, 520)
	label := i18n.Translate("Open")
	if p.overwritePath != "" {
		label = i18n.Translate("Replace")
	} else if p.IsSaving {
		label = i18n.Translate("Save")
	}
	footer := r.CutBottom(46 + 32 + 34)
	nameField := widget.TextField{
		Text: p.FileName, Placeholder: i18n.Translate("A file's name, or a whole path"), CommitsOnKeystroke: true, SelectsInitialText: true,
	}
	if inputText, changed := u.DrawTextField("name", footer.CutTop(32), nameField); changed {
		p.FileName = inputText
		p.overwritePath, p.err = "", nil
	}
	warning, style := "", u.GetTextStyle().WithColor(u.Canvas.Inhibition)
	if p.overwritePath != "" {
		warning = i18n.Sprintf("%s already exists. Replace it?", filepath.Base(p.overwritePath))
	} else if p.err != nil {
		warning = FormatSentence(p.err.Error())
	}
	u.Canvas.DrawLabel(footer.CutTop(34), style.ElideText(warning, footer.W), style)
	isConfirmed, isCanceled := drawButtonRow(u, &footer, label)

	p.drawPathBar(env, r.CutTop(32))
	p.drawDriveButtons(env, &r)
	isConfirmed = p.drawEntries(env, r.Inset(0, 8)) || isConfirmed
	if isClosed || isCanceled {
		env.ShowDialog(p.Parent)
	}
	return !isConfirmed || !p.acceptFileName(env)
}

func (p *FilePicker) drawPathBar(env *Environment, row render.Rect) {
	u := env.UI
	if u.DrawIconButton("up", row.CutLeft(32), widget.IconBack, i18n.Translate("The folder above")) {
		p.changeDirectory(env, filepath.Dir(p.directory))
	}
	homeDirectory, homeLabel := env.Host.GetDirectories().Home, i18n.Translate("Home folder")
	if homeDirectory != "" && u.DrawButton("home", row.CutRight(u.MeasureButton(homeLabel)), homeLabel, widget.ButtonPlain, "") {
		p.changeDirectory(env, homeDirectory)
	}
	pathRunes := []rune(p.directory)
	for u.GetTextStyle().MeasureText(string(pathRunes)) > row.W-16 && len(pathRunes) > 2 { // elide the start of the path
		pathRunes = append([]rune("…"), pathRunes[2:]...)
	}
	u.Canvas.DrawLabel(row.Inset(6, 0), string(pathRunes), u.GetTextStyle())
}

// drawDriveButtons cuts rows from the top of r for one button per drive, if the host has drives.
func (p *FilePicker) drawDriveButtons(env *Environment, r *render.Rect) {
	var row render.Rect
	for _, root := range env.Host.ListDrives() {
		label := strings.TrimRight(root, `\/`)
		width := env.UI.MeasureButton(label)
		if width > row.W {
			r.CutTop(6)
			row = r.CutTop(28)
		}
		if env.UI.DrawButton("drive/"+label, row.CutLeft(width), label, widget.ButtonOutlined, "") {
			p.changeDirectory(env, root)
		}
		row.CutLeft(6)
	}
}

// drawEntries draws the listing. When opening, it reports a click on the file that is already selected.
func (p *FilePicker) drawEntries(env *Environment, r render.Rect) (isConfirmed bool) {
	u := env.UI
	u.Canvas.DrawCard(r, 8, u.Canvas.Background)
	if len(p.entries) == 0 {
		u.Canvas.DrawLabel(r, i18n.Sprintf("No %s files here", strings.Join(p.Extensions, " ")), u.GetSmallStyle().AlignCenter())
	}
	u.DrawScrollArea("files", r.Inset(2, 4), func(remaining *render.Rect) {
		for _, entry := range p.entries {
			row := remaining.CutTop(28).Inset(4, 0)
			if row.Inset(0, -28).Intersect(r).IsEmpty() {
				continue
			}
			row.CutRight(8)
			state := u.RegisterControl("entry/"+entry.name, row, "")
			if state.IsHovered || entry.name == p.FileName {
				u.Canvas.FillRect(row, 6, u.Canvas.Inactive)
			}
			if iconCenter := row.CutLeft(32).GetCenter(); entry.isDirectory {
				u.Canvas.FillRect(render.NewCenteredRect(iconCenter.Shift(0, 1), 16, 11), 2, u.Canvas.Weights)
				u.Canvas.FillRect(render.NewCenteredRect(iconCenter.Shift(-4, -4), 8, 5), 1.5, u.Canvas.Weights)
			} else {
				u.Canvas.StrokeRect(render.NewCenteredRect(iconCenter, 11, 14), 2, 1.4, u.Canvas.Data)
			}
			u.Canvas.DrawLabel(row, u.GetTextStyle().ElideText(entry.name, row.W), u.GetTextStyle())
			switch {
			case !state.WasClicked:
			case entry.isDirectory:
				defer p.changeDirectory(env, filepath.Join(p.directory, entry.name))
			default:
				isConfirmed = entry.name == p.FileName && !p.IsSaving
				p.FileName = entry.name
				p.overwritePath = ""
			}
		}
	})
	return isConfirmed
}

// acceptFileName resolves FileName, and reports whether it called OnAccept. The name of a directory enters that directory.
func (p *FilePicker) acceptFileName(env *Environment) bool {
	path := strings.Trim(p.FileName, ` "`)
	if homeDirectory := env.Host.GetDirectories().Home; homeDirectory != "" && strings.HasPrefix(path, "~/") {
		path = filepath.Join(homeDirectory, path[2:])
	} else if volume := filepath.VolumeName(path); volume != "" { // D: and D:data start at the root of that drive
		path = filepath.Join(volume+string(filepath.Separator), path[len(volume):])
	} else if !filepath.IsAbs(path) {
		path = filepath.Join(p.directory, path)
	}
	if host.IsDirectory(env.Host, path) {
		p.FileName = ""
		p.changeDirectory(env, path)
		return false
	}
	if p.IsSaving && !strings.EqualFold(filepath.Ext(path), p.Extensions[0]) {
		path += p.Extensions[0]
	}
	// A frame sequence may be numbered from 0 or from 1.
	outputPaths := []string{path, record.FormatFramePath(path, 0), record.FormatFramePath(path, 1)}
	switch {
	case !p.IsSaving && !env.Host.PathExists(path):
		p.err = i18n.Errorf("There is no file %s.", path)
	case p.IsSaving && slices.ContainsFunc(outputPaths, env.Host.PathExists) && p.overwritePath != path:
		p.overwritePath = path
	default:
		p.OnAccept(path)
		return true
	}
	return false
}
