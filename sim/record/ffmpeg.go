//go:build !js

package record

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"selforg/internal/atomicfile"
	"selforg/internal/i18n"
)

// packageManagerDirectories are those of Homebrew and MacPorts, which are not on the PATH of a program that a desktop launches.
var packageManagerDirectories = map[string][]string{
	"darwin": {"/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin"},
	"linux":  {"/home/linuxbrew/.linuxbrew/bin"},
}[runtime.GOOS]

// findFFmpeg searches the PATH, the directory of the executable and packageManagerDirectories, in that order.
func findFFmpeg() (string, error) {
	candidates := []string{"ffmpeg"}
	if executablePath, err := os.Executable(); err == nil {
		candidates = append(candidates, filepath.Join(filepath.Dir(executablePath), "ffmpeg"))
	}
	for _, directory := range packageManagerDirectories {
		candidates = append(candidates, filepath.Join(directory, "ffmpeg"))
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", ErrNoFFmpeg
}

// HasFFmpeg reports whether ffmpeg is installed.
func HasFFmpeg() bool {
	_, err := findFFmpeg()
	return err == nil
}

// h264Encoder is one of ffmpeg's H.264 encoders.
type h264Encoder struct {
	name, options string
	needsBitRate  bool // it has no portable constant-quality mode
}

// h264Encoders is in order of preference. LGPL builds of ffmpeg lack libx264.
var h264Encoders = []h264Encoder{
	{"libx264", "-preset superfast -crf 21", false},
	{"libopenh264", "-qmin 20 -qmax 24 -g 250", true},
	{"h264_videotoolbox", "-allow_sw 1", true},
	{"h264_mf", "", true},
}

// selectEncoder returns the first of h264Encoders that the ffmpeg at ffmpegPath has.
func selectEncoder(ctx context.Context, ffmpegPath string) (h264Encoder, error) {
	ffmpeg, stderr := newFFmpegCommand(ctx, ffmpegPath, "-v", "error", "-encoders")
	listing, err := ffmpeg.Output()
	if err != nil {
		return h264Encoder{}, i18n.Errorf("ffmpeg stopped (%s)", cmp.Or(getFirstLine(stderr), err.Error()))
	}
	listedWords := strings.Fields(string(listing))
	var names []string
	for _, encoder := range h264Encoders {
		if slices.Contains(listedWords, encoder.name) {
			return encoder, nil
		}
		names = append(names, encoder.name)
	}
	return h264Encoder{}, i18n.Errorf("%s has none of the H.264 encoders %s: install a full build of ffmpeg, or record a GIF",
		ffmpegPath, strings.Join(names, ", "))
}

func newFFmpegCommand(ctx context.Context, ffmpegPath string, arguments ...string) (ffmpeg *exec.Cmd, stderr *bytes.Buffer) {
	ffmpeg, stderr = exec.CommandContext(ctx, ffmpegPath, arguments...), &bytes.Buffer{}
	ffmpeg.Stderr, ffmpeg.SysProcAttr = stderr, newProcessAttributes()
	return ffmpeg, stderr
}

func getFirstLine(text *bytes.Buffer) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text.String()), "\n")
	return strings.TrimSpace(line)
}

// writeMP4 encodes the frames as H.264, which presentation software plays.
func (r *Recording) writeMP4(ctx context.Context, tempFile *atomicfile.TempFile) error {
	ffmpegPath, err := findFFmpeg()
	if err != nil {
		return err
	}
	if err := r.runFFmpeg(ctx, ffmpegPath, tempFile.Path); err != nil {
		return cmp.Or(ctx.Err(), tempFile.WrapError(err))
	}
	return tempFile.SyncFile()
}

// runFFmpeg pipes the frames to ffmpeg. The directory of outputPath is the only user-supplied text in its arguments.
func (r *Recording) runFFmpeg(ctx context.Context, ffmpegPath, outputPath string) error {
	encoder, err := selectEncoder(ctx, ffmpegPath)
	if err != nil {
		return err
	}
	ffmpeg, stderr := newFFmpegCommand(ctx, ffmpegPath, r.buildFFmpegArguments(encoder, outputPath)...)
	pipe, err := ffmpeg.StdinPipe()
	if err == nil {
		err = ffmpeg.Start()
	}
	if err != nil {
		return i18n.Errorf("cannot start ffmpeg: %w", err)
	}
	err = r.WriteRawVideo(ctx, pipe)
	_ = pipe.Close() // Wait reports any failure
	err = cmp.Or(ffmpeg.Wait(), err)
	switch errorLine := getFirstLine(stderr); {
	case err != nil:
		return i18n.Errorf("ffmpeg stopped (%s)", cmp.Or(errorLine, err.Error()))
	case errorLine != "": // some versions exit with 0 after failing to finish the file
		return i18n.Errorf("ffmpeg failed (%s)", errorLine)
	case !isCompleteMP4(outputPath):
		return i18n.Errorf("%s reported no error, but wrote no complete video", ffmpegPath)
	}
	return nil
}

func (r *Recording) buildFFmpegArguments(encoder h264Encoder, outputPath string) []string {
	const bitsPerPixel, minBitRate, maxBitRate = 0.2, 1e6, 100e6
	size := r.options.Size
	colorArguments := strings.Fields("-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709")
	encoderArguments := append([]string{"-c:v", encoder.name}, strings.Fields(encoder.options)...)
	if encoder.needsBitRate {
		bitRate := max(minBitRate, min(maxBitRate, bitsPerPixel*float64(size.Width*size.Height)*r.options.FPS))
		encoderArguments = append(encoderArguments, "-b:v", strconv.Itoa(int(bitRate)))
	}
	return slices.Concat(
		strings.Fields("-v error -y -f rawvideo -pix_fmt yuv420p"),
		[]string{"-s", fmt.Sprintf("%dx%d", size.Width, size.Height), "-r", strconv.FormatFloat(r.options.FPS, 'f', -1, 64)},
		colorArguments,
		[]string{"-i", "pipe:0"},
		encoderArguments,
		colorArguments,
		[]string{"-movflags", "+faststart", "-f", "mp4", "file:" + outputPath},
	)
}

// isCompleteMP4 reports whether the top-level boxes of the file at path fill it exactly, and include an index and media data.
func isCompleteMP4(path string) bool {
	const headerSize, extendedSizeMarker = 8, 1
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return false
	}
	hasContent := map[string]bool{} // by box type
	for offset := int64(0); offset < info.Size(); {
		var header [2 * headerSize]byte
		_, _ = file.ReadAt(header[:], offset) // a short read gives an invalid boxSize
		boxSize := int64(binary.BigEndian.Uint32(header[:]))
		if boxSize == extendedSizeMarker {
			boxSize = int64(binary.BigEndian.Uint64(header[headerSize:]))
		}
		if boxSize < headerSize || boxSize > info.Size()-offset {
			return false
		}
		hasContent[string(header[4:headerSize])] = boxSize > headerSize
		offset += boxSize
	}
	return hasContent["moov"] && hasContent["mdat"]
}
