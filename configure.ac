AC_PREREQ([2.69])
AC_INIT([perfolio], [0.2.5])
AC_CONFIG_SRCDIR([src/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
AC_PROG_RANLIB
AC_CHECK_LIB([m], [exp])

PKG_CHECK_MODULES([DEPS], [glib-2.0 >= 2.68 gio-2.0 libxml-2.0 cairo >= 1.16 cairo-pdf
                           pangocairo >= 1.44 inih libpng >= 1.6.22 json-c >= 0.15 sqlite3 zlib
                           libprotobuf-c >= 1.3])
AC_PATH_PROG([PROTOC_C], [protoc-c])
AS_IF([test -z "$PROTOC_C"], [AC_MSG_ERROR([protoc-c, the compiler of protobuf-c, was not found])])
# GLib then warns of any function that 2.68 lacks, and of none that only later versions deprecate.
AC_DEFINE([GLIB_VERSION_MIN_REQUIRED], [GLIB_VERSION_2_68], [The oldest GLib that will do.])
AC_DEFINE([GLIB_VERSION_MAX_ALLOWED], [GLIB_VERSION_2_68], [The newest GLib whose additions we use.])
AC_CHECK_LIB([sqlite3], [sqlite3_deserialize], [:],
             [AC_MSG_ERROR([SQLite lacks sqlite3_deserialize, which 3.36 and later have])],
             [$DEPS_LIBS])
PKG_CHECK_VAR([GLIB_COMPILE_RESOURCES], [gio-2.0], [glib_compile_resources], [],
              [AC_MSG_ERROR([glib-compile-resources was not found])])
AC_CHECK_HEADER([csv.h], [], [AC_MSG_ERROR([libcsv was not found])])
AC_SEARCH_LIBS([csv_parse], [csv])

AC_ARG_WITH([mariadb],
            [AS_HELP_STRING([--without-mariadb], [do not read Spot collections from MySQL])])
AS_IF([test "$with_mariadb" != no],
      [PKG_CHECK_MODULES([MARIADB], [libmariadb],
          [AC_DEFINE([HAVE_MARIADB], [1], [Define if MariaDB Connector/C is available.])
           DEPS_CFLAGS="$DEPS_CFLAGS $MARIADB_CFLAGS"
           DEPS_LIBS="$DEPS_LIBS $MARIADB_LIBS"],
          [AS_IF([test "$with_mariadb" = yes],
                 [AC_MSG_ERROR([MariaDB Connector/C (libmariadb) was not found])],
                 [AC_MSG_WARN([MariaDB Connector/C was not found: MySQL sources will be refused])])])])

# json-c and libxml2 spend up to half their time in glibc's malloc. Sanitizers bring their own.
AC_ARG_WITH([mimalloc], [AS_HELP_STRING([--without-mimalloc], [use the C library's allocator])])
AS_CASE(["$CC $CFLAGS $LDFLAGS"], [*-fsanitize=*], [with_mimalloc=no])
AS_IF([test "$with_mimalloc" != no],
      [AC_CHECK_LIB([mimalloc], [mi_malloc], [AC_SUBST([MALLOC_LIBS], [-lmimalloc])],
          [AS_IF([test "$with_mimalloc" = yes], [AC_MSG_ERROR([mimalloc was not found])],
                 [AC_MSG_WARN([mimalloc was not found: JSON will be read more slowly])])])])

# Only `make check` needs these.
PKG_CHECK_MODULES([CHECK], [check], [], [AC_MSG_WARN([Check was not found: `make check' will fail])])
AC_PATH_PROG([PYTHON], [python3], [python3], [/usr/bin$PATH_SEPARATOR$PATH])

# The libraries' headers are not held to our warnings.
DEPS_CFLAGS=$(echo " $DEPS_CFLAGS" | sed 's/ -I/ -isystem /g')

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
WARNING_CFLAGS="-Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wundef"
WARNING_CFLAGS="$WARNING_CFLAGS -Wvla -Wno-missing-field-initializers"
AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
AC_SUBST([WARNING_CFLAGS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
