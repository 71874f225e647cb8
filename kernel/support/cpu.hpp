// These test whether the processor and its operating system can run each build for x86-64.
#pragma once

#if defined(_MSC_VER) && defined(_M_X64)
#include <intrin.h>
#endif

namespace pittari::inline PITTARI_VARIANT {

#if defined(_MSC_VER) && defined(_M_X64)
// The system must save some kinds of register, and CPUID's leaf 7 must have some bits of EBX and
// ECX.
inline bool supports(unsigned saved, unsigned in_ebx, unsigned in_ecx) {
  int registers[4];
  __cpuid(registers, 1);
  if ((registers[2] >> 27 & 1) == 0 || (_xgetbv(0) & saved) != saved) return false;
  __cpuidex(registers, 7, 0);
  return (registers[1] & in_ebx) == in_ebx && (registers[2] & in_ecx) == in_ecx;
}
#endif

inline bool runs_avx2() {
#if defined(_MSC_VER) && defined(_M_X64)
  constexpr unsigned bmi_avx2_bmi2 = 1U << 3 | 1U << 5 | 1U << 8;
  return supports(0x06, bmi_avx2_bmi2, 0);
#elif defined(__x86_64__)
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
         __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#else
  return false;
#endif
}

// Intel has these extensions from Ice Lake on, and AMD from Zen 4.
inline bool runs_avx512() {
#if defined(_MSC_VER) && defined(_M_X64)
  constexpr unsigned f_dq_cd_bw_vl = 1U << 16 | 1U << 17 | 1U << 28 | 1U << 30 | 1U << 31;
  constexpr unsigned vbmi2_vpopcntdq = 1U << 6 | 1U << 14;
  return runs_avx2() && supports(0xe6, f_dq_cd_bw_vl, vbmi2_vpopcntdq);
#elif defined(__x86_64__)
  // The compiler's test includes the system's support.
  return runs_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
         __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
         __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vpopcntdq");
#else
  return false;
#endif
}

} // namespace pittari::inline PITTARI_VARIANT
