{
  "targets": [
    {
      "target_name": "cuda_driver",
      "sources": ["cuda-driver.cc"],
      "include_dirs": ["<!(node -p \"path.dirname(require.resolve('node-addon-api'))\")"],
      "defines": ["NAPI_VERSION=8", "NAPI_CPP_EXCEPTIONS"],
      "cflags_cc!": ["-fno-exceptions"],
      "libraries": ["-ldl"]
    }
  ]
}
