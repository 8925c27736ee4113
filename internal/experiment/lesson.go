package experiment

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"selforg/assets"
	"selforg/internal/i18n"
)

// LessonEntry is the summary of a built-in lesson. Its ID has the form "scene/name".
type LessonEntry struct{ ID, Title, Question string }

// GetSceneID returns the ID of the lesson's scene.
func (e LessonEntry) GetSceneID() string { return path.Dir(e.ID) }

// Playlist is a sequence of lessons. Its ID starts with "playlist/".
type Playlist struct {
	ID        string   `toml:"id"`
	Title     string   `toml:"title"`
	LessonIDs []string `toml:"lessons"`
}

// getLessonFiles returns the lesson IDs in course order, and the asset name of each. A name's numeric prefix gives the order.
var getLessonFiles = sync.OnceValues(func() (ids []string, names map[string]string) {
	names = map[string]string{}
	for _, name := range assets.ListFiles("lessons/*/*.toml") {
		_, lessonName, _ := strings.Cut(strings.TrimSuffix(path.Base(name), FileExtension), "-")
		id := path.Base(path.Dir(name)) + "/" + lessonName
		ids, names[id] = append(ids, id), name
	}
	return ids, names
})

var getLessonEntries = sync.OnceValue(func() (entries []LessonEntry) {
	ids, names := getLessonFiles()
	for _, id := range ids {
		var header struct {
			Title  string `toml:"title"`
			Lesson struct {
				Question string `toml:"question"`
			} `toml:"lesson"`
		}
		mustDecodeAsset(names[id], &header)
		entries = append(entries, LessonEntry{id, header.Title, header.Lesson.Question})
	}
	return entries
})

func mustDecodeAsset[T any](name string, target *T) {
	if err := toml.Unmarshal(assets.ReadFile(name), target); err != nil {
		panic(name + ": " + err.Error())
	}
}

// ListLessons returns the lessons of sceneID in course order.
func ListLessons(sceneID string) []LessonEntry {
	return slices.DeleteFunc(slices.Clone(getLessonEntries()), func(e LessonEntry) bool { return e.GetSceneID() != sceneID })
}

// ListPlaylists returns the playlists.
var ListPlaylists = sync.OnceValue(func() []Playlist {
	var content struct {
		Playlist []Playlist `toml:"playlist"`
	}
	mustDecodeAsset("lessons/playlists.toml", &content)
	return content.Playlist
})

// FindPlaylist returns the playlist with that ID, or nil.
func FindPlaylist(id string) *Playlist {
	if i := slices.IndexFunc(ListPlaylists(), func(p Playlist) bool { return p.ID == id }); i >= 0 {
		return &ListPlaylists()[i]
	}
	return nil
}

// OpenLesson returns the lesson id, or the first lesson of the playlist id. The error for an unknown id lists the valid ones.
func OpenLesson(id string, findScene SceneLookup) (File, error) {
	if playlist := FindPlaylist(id); playlist != nil {
		id = playlist.LessonIDs[0]
	}
	ids, names := getLessonFiles()
	if name, ok := names[id]; ok {
		file, err := ParseFile(name, assets.ReadFile(name), findScene)
		file.Lesson.IsBuiltin = true
		return file, err
	}
	var siblingIDs []string
	for _, playlist := range ListPlaylists() {
		ids = append(slices.Clip(ids), playlist.ID)
	}
	for _, knownID := range ids {
		if path.Dir(knownID) == path.Dir(id) {
			siblingIDs = append(siblingIDs, knownID)
		}
	}
	if siblingIDs == nil {
		return File{}, i18n.Errorf("there is no lesson %q; selforg list names them all", id)
	}
	return File{}, i18n.Errorf("there is no lesson %q; there are %s", id, strings.Join(siblingIDs, ", "))
}
