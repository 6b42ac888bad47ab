version: "2"
run:
  build-tags: [browser]
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, gocritic, misspell, nilerr, revive, unparam, usetesting]
  settings:
    # A folder imports only those above it here, and review and preview never each other. Tests may drive the whole command.
    depguard:
      rules:
        base:
          {list-mode: lax, files: ["**/internal/base/**", "!$test"], deny: &others [{pkg: github.com/fxbake/fxbake/, desc: it comes later in the order of imports}],
           allow: [&base github.com/fxbake/fxbake/internal/base]}
        color:
          {list-mode: lax, files: ["**/internal/color/**", "!$test"], deny: *others,
           allow: [*base, &color github.com/fxbake/fxbake/internal/color]}
        files:
          {list-mode: lax, files: ["**/internal/files/**", "!$test"], deny: *others,
           allow: [*base, *color, &files github.com/fxbake/fxbake/internal/files]}
        codec:
          {list-mode: lax, files: ["**/internal/codec/**", "!$test"], deny: *others,
           allow: [*base, *color, *files, &codec github.com/fxbake/fxbake/internal/codec]}
        raster:
          {list-mode: lax, files: ["**/internal/raster/**", "!$test"], deny: *others,
           allow: [*base, *color, *files, *codec, &raster github.com/fxbake/fxbake/internal/raster]}
        particles:
          {list-mode: lax, files: ["**/particles/**", "!$test"], deny: *others,
           allow: [*base, *color, *files, *codec, *raster, &particles github.com/fxbake/fxbake/particles]}
        render:
          {list-mode: lax, files: ["**/render/*.go", "!$test"], deny: *others,
           allow: [*base, *color, *files, *codec, *raster, *particles, &render github.com/fxbake/fxbake/render$]}
        encode:
          {list-mode: lax, files: ["**/render/encode/**", "!$test"], deny: *others,
           allow: [*base, *color, *files, *codec, *raster, *particles, *render, &encode github.com/fxbake/fxbake/render/encode]}
        load:
          {list-mode: lax, files: ["**/internal/load/**", "!$test"], deny: *others,
           allow: [*base, *color, *files, *codec, *raster, *particles, *render, *encode, &load github.com/fxbake/fxbake/internal/load]}
        presets:
          {list-mode: lax, files: ["**/presets/*.go", "!$test"], deny: *others,
           allow: [*base, *color, *files, *codec, *raster, *particles, *render, *encode, *load, &presets github.com/fxbake/fxbake/presets$]}
        bake:
          {list-mode: lax, files: ["**/render/bake/**", "!$test"], deny: *others,
           allow: [*base, *color, *files, *codec, *raster, *particles, *render, *encode, *load, *presets, &bake github.com/fxbake/fxbake/render/bake]}
        sheet:
          {list-mode: lax, files: ["**/render/sheet/**", "!$test"], deny: *others,
           allow: [*base, *color, *files, *codec, *raster, *particles, *render, *encode, *load, *presets, *bake, &sheet github.com/fxbake/fxbake/render/sheet]}
        compare:
          {list-mode: lax, files: ["**/render/compare/**", "!$test"], deny: *others,
           allow: [*base, *color, *files, *codec, *raster, *particles, *render, *encode, *load, *presets, *bake, *sheet, &compare github.com/fxbake/fxbake/render/compare]}
        export:
          {list-mode: lax, files: ["**/internal/export/**", "!$test"], deny: *others,
           allow: [*base, *color, *files, *codec, *raster, *particles, *render, *encode, *load, *presets, *bake, *sheet, *compare, &export github.com/fxbake/fxbake/internal/export]}
        job:
          {list-mode: lax, files: ["**/internal/job/**", "!$test"], deny: *others,
           allow: [*base, *color, *files, *codec, *raster, *particles, *render, *encode, *load, *presets, *bake, *sheet, *compare, *export, &job github.com/fxbake/fxbake/internal/job]}
        project:
          {list-mode: lax, files: ["**/internal/project/**", "!$test"], deny: *others,
           allow: [*base, *color, *files, *codec, *raster, *particles, *render, *encode, *load, *presets, *bake, *sheet, *compare, *export, *job, &project github.com/fxbake/fxbake/internal/project]}
        review:
          {list-mode: lax, files: ["**/internal/review/**", "!$test"], deny: *others,
           allow: [*base, *color, *files, *codec, *raster, *particles, *render, *encode, *load, *presets, *bake, *sheet, *compare, *export, *job, *project, &review github.com/fxbake/fxbake/internal/review]}
        preview:
          {list-mode: lax, files: ["**/internal/preview/**", "!$test"], deny: *others,
           allow: [*base, *color, *files, *codec, *raster, *particles, *render, *encode, *load, *presets, *bake, *sheet, *compare, *export, *job, *project, &preview github.com/fxbake/fxbake/internal/preview]}
    errcheck:
      # Messages on standard error have nowhere to report a failure, and closing what was only read loses nothing.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
  exclusions:
    rules:
      - linters: [errcheck]
        source: '^\s*defer .*\.Close\(\)'
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
