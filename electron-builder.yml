appId: app.palimpsest.desktop
productName: Palimpsest
copyright: MIT licence
artifactName: ${name}-${version}-${os}-${arch}.${ext}
publish: null

directories:
  output: release
  buildResources: resources

files:
  - dist/{main,guard,preload,worker}.cjs
  - dist/{renderer,tasks}/**
  - dist/LICENSES.txt
  - resources/**
  - LICENSE
  - NOTICES.md
  # The command's own Node, source maps, and the sources of addons that come prebuilt.
  - "!node_modules/node-{bin,darwin,linux,win}-*{,/**}"
  - "!node_modules/node-addon-api{,/**}"
  - "!node_modules/**/*.map"
  - "!node_modules/better-sqlite3/{deps,src}{,/**}"
  - "!node_modules/koffi/{doc,lib,vendor}{,/**}"

# Both addons are Node-API prebuilds, which Electron loads as they are, but not from inside an archive.
npmRebuild: false
asarUnpack:
  - "**/*.node"
afterExtract: scripts/after-extract.ts

# The models' runtime lies beside the archive, where its libraries can be loaded. Each platform adds its own binaries.
extraResources:
  - from: node_modules/onnxruntime-node
    to: node_modules/onnxruntime-node
    filter: [package.json, dist/*.js]
  - from: node_modules/onnxruntime-common
    to: node_modules/onnxruntime-common
    filter: [package.json, "dist/cjs/*.{js,json}"]

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  # There are no cookies, and this would make macOS ask for the keychain.
  enableCookieEncryption: false
  # Changing a fuse breaks the signature without which Apple silicon runs nothing.
  resetAdHocDarwinSignature: true

linux:
  target: [AppImage, tar.gz]
  category: Utility
  executableName: palimpsest-desktop
  extraResources:
    - from: node_modules/onnxruntime-node/bin/napi-v6/linux/${arch}
      to: node_modules/onnxruntime-node/bin/napi-v6/linux/${arch}

# The older toolset needs FUSE 2, and its desktop entry turns Chromium's sandbox off.
toolsets:
  appimage: 1.0.3
appImage:
  executableArgs: []

mac:
  target: dmg
  minimumSystemVersion: "13.0"
  category: public.app-category.utilities
  darkModeSupport: true
  # A store can be dropped on the Dock icon, and other apps keep their .db files.
  fileAssociations:
    - ext: db
      name: Memory store
      rank: Alternate
  # There are none for Intel Macs, where the app runs without models.
  extraResources:
    - from: node_modules/onnxruntime-node/bin/napi-v6/darwin/${arch}
      to: node_modules/onnxruntime-node/bin/napi-v6/darwin/${arch}

win:
  target: nsis
  extraResources:
    - from: node_modules/onnxruntime-node/bin/napi-v6/win32/${arch}
      to: node_modules/onnxruntime-node/bin/napi-v6/win32/${arch}

nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
