AC_PREREQ([2.69])
AC_INIT([teselo], [0.1.0])
AC_CONFIG_SRCDIR([include/teselo/teselo.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AC_CANONICAL_HOST
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
#if __GNUC__ < 16 && __clang_major__ < 22
#error
#endif
]])], [], [AC_MSG_ERROR([$CC is too old: set CC to GCC 16 or Clang 22, or to a later one])])
AC_SYS_LARGEFILE
AM_PROG_AR
LT_INIT
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR
dnl So that "make bench" sees the one in the environment.
AM_SUBST_NOTMAKE([PKG_CONFIG_PATH])

requires="libdrm libpng libevdev expat jansson inih zlib"
PKG_CHECK_MODULES([DEPS], [$requires])

dnl TESELO_OPTIONAL(option, VARIABLE, modules, purpose)
AC_DEFUN([TESELO_OPTIONAL], [
    AC_ARG_WITH([$1], [AS_HELP_STRING([--without-$1], [leave out $4])], [], [with_$1=check])
    AS_IF([test "$with_$1" != no], [
        PKG_CHECK_MODULES([$2], [$3], [with_$1=yes], [
            AS_IF([test "$with_$1" = yes], [AC_MSG_ERROR([--with-$1 needs $3])])
            with_$1=no])])
    AS_IF([test "$with_$1" = yes], [AC_DEFINE([HAVE_$2], [1], [Build $4.])])
    AM_CONDITIONAL([HAVE_$2], [test "$with_$1" = yes])
])

TESELO_OPTIONAL([zstd], [ZSTD], [libzstd], [Zstandard layers in Tiled maps])
TESELO_OPTIONAL([pcre2], [PCRE2], [libpcre2-8], [patterns in Tiled worlds])
TESELO_OPTIONAL([jpeg], [JPEG], [libjpeg], [JPEG images])
text_modules="freetype2 raqm harfbuzz fontconfig"
TESELO_OPTIONAL([text], [TEXT], [$text_modules], [text])
TESELO_OPTIONAL([sdl2], [SDL2], [sdl2], [the desktop window])
TESELO_OPTIONAL([check], [CHECK], [check], [the unit tests])
AS_IF([test "$with_zstd" = yes], [requires="$requires libzstd"])
AS_IF([test "$with_pcre2" = yes], [requires="$requires libpcre2-8"])
AS_IF([test "$with_jpeg" = yes], [requires="$requires libjpeg"])
AS_IF([test "$with_text" = yes], [requires="$requires $text_modules"])
AC_SUBST([REQUIRES_PRIVATE], [$requires])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AM_CONDITIONAL([WERROR], [test "$enable_werror" = yes])

AS_CASE([$host_cpu], [x86_64|i?86], [arch=x86], [aarch64], [arch=arm64], [arm*], [arch=arm])
AS_IF([test "$arch" = arm && test "${host_os%hf}" = "$host_os"], [arch=])
AM_CONDITIONAL([ARCH_X86], [test "$arch" = x86])
AM_CONDITIONAL([ARCH_ARM], [test "$arch" = arm])
AM_CONDITIONAL([ARCH_NEON], [test "$arch" = arm || test "$arch" = arm64])

AC_CONFIG_FILES([Makefile teselo.pc])
AC_OUTPUT
