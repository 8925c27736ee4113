version: "2"

linters:
  default: standard
  enable:
    [copyloopvar, depguard, errorlint, exhaustive, gocognit, gocritic, intrange, lll, misspell, modernize, nolintlint, revive, unconvert,
     unparam, usestdlibvars]
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    gocognit:
      min-complexity: 35
    lll:
      line-length: 140
      tab-width: 4
    misspell:
      locale: US
    nolintlint:
      require-explanation: true
      require-specific: true
    # Imports run downward only; docs/architecture.md lists the layers.
    depguard:
      rules:
        ebiten:
          files: ["$all", "!**/sim/window/*.go"]
          deny:
            - {pkg: github.com/hajimehoshi/ebiten, desc: only sim/window depends on the window system}
        scene-list:
          files: ["**/sim/**/*.go", "!$test"]
          list-mode: lax
          allow: [selforg/scenes/kit/sceneview]
          deny:
            - {pkg: selforg/scenes, desc: only package scenes imports a scene}
        window:
          files: ["**/sim/window/*.go"]
          deny:
            - {pkg: selforg/sim/cli, desc: imports run downward}
        app:
          files: ["**/sim/app/*.go", "**/sim/app/**/*.go"]
          deny:
            - {pkg: selforg/sim/cli, desc: imports run downward}
            - {pkg: selforg/sim/window, desc: imports run downward}
        below-app:
          files: ["**/sim/document/*.go", "**/sim/storage/*.go", "**/sim/jobs/*.go", "**/sim/host/*.go", "**/sim/widget/*.go", "**/sim/record/*.go"]
          deny:
            - {pkg: selforg/sim/cli, desc: imports run downward}
            - {pkg: selforg/sim/window, desc: imports run downward}
            - {pkg: selforg/sim/app, desc: imports run downward}
        hosted:
          files: ["**/sim/app/*.go", "**/sim/app/**/*.go", "**/sim/document/*.go", "**/sim/storage/*.go", "**/sim/jobs/*.go", "**/sim/widget/*.go", "!$test"]
          deny:
            - {pkg: os, desc: use the host interface}
        scenes:
          files: ["**/scenes/**/*.go", "**/scenes/*.go"]
          deny:
            - {pkg: selforg/sim, desc: imports run downward}
            - {pkg: selforg/internal/dataset/importer, desc: only the application imports files}
        one-scene:
          files: ["**/scenes/*/*.go", "**/scenes/kit/**/*.go"]
          list-mode: lax
          allow: [selforg/scenes/kit]
          deny:
            - {pkg: selforg/scenes, desc: a scene or library imports no scene}
        sceneview:
          files: ["**/scenes/kit/sceneview/*.go", "!$test"]
          deny:
            - {pkg: selforg/scenes, desc: sceneview imports no scene family}
        models:
          files: ["**/scenes/**/model*.go", "**/scenes/**/metrics.go", "**/scenes/**/settings.go", "!**/sceneview/*.go", "!$test"]
          deny:
            - {pkg: selforg/render, desc: a model is independent of drawing}
            - {pkg: selforg/scenes/kit/sceneview, desc: a model is independent of drawing}
        render:
          files: ["**/render/**/*.go", "**/render/*.go"]
          deny:
            - {pkg: selforg/sim, desc: imports run downward}
            - {pkg: selforg/scenes, desc: imports run downward}
            - {pkg: selforg/internal/experiment, desc: imports run downward}
            - {pkg: selforg/internal/run, desc: imports run downward}
            - {pkg: selforg/internal/settings, desc: imports run downward}
        internal:
          files: ["**/internal/**/*.go", "!**/internal/experiment/*_test.go"]
          deny:
            - {pkg: selforg/sim, desc: imports run downward}
            - {pkg: selforg/scenes, desc: imports run downward}
            - {pkg: selforg/render, desc: imports run downward}
        run:
          files: ["**/internal/run/*.go", "**/internal/settings/*.go", "**/internal/dataset/*.go", "**/internal/dataset/builtin/*.go", "!$test"]
          deny:
            - {pkg: selforg/internal/experiment, desc: imports run downward}
            - {pkg: selforg/internal/dataset/importer, desc: only the application imports files}
        below-run:
          files: ["**/internal/settings/*.go", "**/internal/dataset/**/*.go", "**/internal/dataset/*.go", "**/internal/i18n/*.go", "**/internal/atomicfile/*.go"]
          deny:
            - {pkg: selforg/internal/run, desc: imports run downward}
        nets:
          files: ["**/internal/nets/**/*.go", "!**/internal/nets/nettest/*.go", "!$test"]
          list-mode: strict
          allow: [selforg/internal/nets, gonum.org/v1/gonum, golang.org/x/sys/cpu, cmp, errors, fmt, iter, maps, math, slices, sort, sync]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
