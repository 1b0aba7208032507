// The `Driver` interface of src/device/driver.ts, on a CUDA driver that is loaded at run time.
// Handles and device addresses cross as bigints. All policy is in TypeScript.
#include <dlfcn.h>
#include <napi.h>

#include <string>
#include <vector>

#include "cuda-api.h"

namespace {

#define CHECKED(function, ...) Check(env, #function, function(__VA_ARGS__))

uint64_t ToHandle(Napi::Value value) {
  bool lossless;
  return value.As<Napi::BigInt>().Uint64Value(&lossless);
}

Napi::Value FromHandle(Napi::Env env, uint64_t handle) { return Napi::BigInt::New(env, handle); }

class CudaDriver : public Napi::ObjectWrap<CudaDriver> {
 public:
  static Napi::Function Define(Napi::Env env) {
    return DefineClass(env, "CudaDriver",
                       {InstanceMethod<&CudaDriver::Describe>("describe"),
                        InstanceMethod<&CudaDriver::LoadModule>("loadModule"),
                        InstanceMethod<&CudaDriver::UnloadModule>("unloadModule"),
                        InstanceMethod<&CudaDriver::Allocate>("allocate"),
                        InstanceMethod<&CudaDriver::Free>("free"),
                        InstanceMethod<&CudaDriver::Upload>("upload"),
                        InstanceMethod<&CudaDriver::Download>("download"),
                        InstanceMethod<&CudaDriver::Copy>("copy"),
                        InstanceMethod<&CudaDriver::Launch>("launch")});
  }

  explicit CudaDriver(const Napi::CallbackInfo& info) : ObjectWrap(info) {
    Napi::Env env = info.Env();
    // Never closed: the driver starts threads of its own.
    void* library = dlopen(info[0].As<Napi::String>().Utf8Value().c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) throw Napi::Error::New(env, dlerror());
#define RESOLVE(name, ...)                                        \
  name = reinterpret_cast<decltype(name)>(dlsym(library, #name)); \
  if (name == nullptr) throw Napi::Error::New(env, "the driver lacks " #name);
    CUDA_FUNCTIONS(RESOLVE)
    CHECKED(cuInit, 0);
    CHECKED(cuDeviceGet, &device_, 0);
    CHECKED(cuDevicePrimaryCtxRetain, &context_, device_);
    CHECKED(cuCtxSetCurrent, context_);
    CHECKED(cuEventCreate, &started_, 0);
    CHECKED(cuEventCreate, &ended_, 0);
  }

  ~CudaDriver() override {
    if (context_ != nullptr) cuDevicePrimaryCtxRelease_v2(device_);
  }

 private:
#define DECLARE(name, ...) CUresult (*name)(__VA_ARGS__) = nullptr;
  CUDA_FUNCTIONS(DECLARE)
  CUdevice device_ = 0;
  CUcontext context_ = nullptr;
  // They go with the context.
  CUevent started_ = nullptr;
  CUevent ended_ = nullptr;

  void Check(Napi::Env env, const char* function, CUresult result, const char* log = "") {
    if (result == CUDA_SUCCESS) return;
    const char* name = nullptr;
    cuGetErrorName(result, &name);
    std::string message = std::string(function) + " failed with ";
    message += name != nullptr ? name : "error " + std::to_string(result);
    if (*log != '\0') message += std::string(": ") + log;
    Napi::Error error = Napi::Error::New(env, message);
    error.Set("code", Napi::Number::New(env, result));
    throw error;
  }

  // The current context belongs to the thread, and another library may have changed it.
  Napi::Env Enter(const Napi::CallbackInfo& info) {
    Napi::Env env = info.Env();
    CHECKED(cuCtxSetCurrent, context_);
    return env;
  }

  Napi::Value Describe(const Napi::CallbackInfo& info) {
    Napi::Env env = Enter(info);
    char name[256] = "";
    int version, major, minor, has_watchdog;
    size_t free, total;
    CHECKED(cuDriverGetVersion, &version);
    CHECKED(cuDeviceGetName, name, sizeof name - 1, device_);
    CHECKED(cuDeviceGetAttribute, &major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device_);
    CHECKED(cuDeviceGetAttribute, &minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device_);
    CHECKED(cuDeviceGetAttribute, &has_watchdog, CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT, device_);
    CHECKED(cuMemGetInfo_v2, &free, &total);
    Napi::Object facts = Napi::Object::New(env);
    facts.Set("name", std::string(name));
    facts.Set("driverVersion", version);
    facts.Set("architecture", major * 10 + minor);
    facts.Set("freeBytes", static_cast<double>(free));
    facts.Set("totalBytes", static_cast<double>(total));
    facts.Set("hasWatchdog", has_watchdog != 0);
    return facts;
  }

  Napi::Value LoadModule(const Napi::CallbackInfo& info) {
    Napi::Env env = Enter(info);
    std::string ptx = info[0].As<Napi::String>();
    char log[2048] = "";
    CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void* values[] = {log, reinterpret_cast<void*>(sizeof log - 1)};
    CUmodule module;
    Check(env, "cuModuleLoadDataEx", cuModuleLoadDataEx(&module, ptx.c_str(), 2, options, values),
          log);
    return FromHandle(env, reinterpret_cast<uint64_t>(module));
  }

  void UnloadModule(const Napi::CallbackInfo& info) {
    Napi::Env env = Enter(info);
    CHECKED(cuModuleUnload, reinterpret_cast<CUmodule>(ToHandle(info[0])));
  }

  Napi::Value Allocate(const Napi::CallbackInfo& info) {
    Napi::Env env = Enter(info);
    CUdeviceptr address;
    CHECKED(cuMemAlloc_v2, &address, info[0].As<Napi::Number>().Int64Value());
    return FromHandle(env, address);
  }

  void Free(const Napi::CallbackInfo& info) {
    Napi::Env env = Enter(info);
    CHECKED(cuMemFree_v2, ToHandle(info[0]));
  }

  void Upload(const Napi::CallbackInfo& info) {
    Napi::Env env = Enter(info);
    auto bytes = info[1].As<Napi::Uint8Array>();
    CHECKED(cuMemcpyHtoD_v2, ToHandle(info[0]), bytes.Data(), bytes.ByteLength());
  }

  void Download(const Napi::CallbackInfo& info) {
    Napi::Env env = Enter(info);
    auto bytes = info[1].As<Napi::Uint8Array>();
    CHECKED(cuMemcpyDtoH_v2, bytes.Data(), ToHandle(info[0]), bytes.ByteLength());
  }

  void Copy(const Napi::CallbackInfo& info) {
    Napi::Env env = Enter(info);
    CHECKED(cuMemcpyDtoD_v2, ToHandle(info[0]), ToHandle(info[1]),
            info[2].As<Napi::Number>().Int64Value());
  }

  Napi::Value Launch(const Napi::CallbackInfo& info) {
    Napi::Env env = Enter(info);
    std::string entry = info[1].As<Napi::String>();
    auto size = [&](size_t argument, uint32_t axis) {
      return info[argument].As<Napi::Array>().Get(axis).As<Napi::Number>().Uint32Value();
    };
    unsigned grid[] = {size(2, 0), size(2, 1), size(2, 2)};
    unsigned block[] = {size(3, 0), size(3, 1), size(3, 2)};
    auto words = info[4].As<Napi::BigInt64Array>();
    std::vector<void*> parameters;
    for (size_t i = 0; i < words.ElementLength(); i++) parameters.push_back(words.Data() + i);
    CUfunction function;
    CHECKED(cuModuleGetFunction, &function, reinterpret_cast<CUmodule>(ToHandle(info[0])),
            entry.c_str());
    CHECKED(cuEventRecord, started_, nullptr);
    CHECKED(cuLaunchKernel, function, grid[0], grid[1], grid[2], block[0], block[1], block[2], 0,
            nullptr, parameters.data(), nullptr);
    CHECKED(cuEventRecord, ended_, nullptr);
    Check(env, "cuCtxSynchronize", cuCtxSynchronize());
    float milliseconds;
    CHECKED(cuEventElapsedTime, &milliseconds, started_, ended_);
    return Napi::Number::New(env, milliseconds);
  }
};

Napi::Object Initialize(Napi::Env env, Napi::Object exports) {
  exports.Set("CudaDriver", CudaDriver::Define(env));
  return exports;
}

}  // namespace

NODE_API_MODULE(cuda_driver, Initialize)
