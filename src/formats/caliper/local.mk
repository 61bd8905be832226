libperfolio_a_SOURCES += \
    src/formats/caliper/cali_line.c src/formats/caliper/cali_line.h \
    src/formats/caliper/cali_nodes.c src/formats/caliper/cali_nodes.h \
    src/formats/caliper/cali_reader.c src/formats/caliper/cali_reader.h \
    src/formats/caliper/caliper.c \
    src/formats/caliper/context.c \
    src/formats/caliper/database.h \
    src/formats/caliper/database_mysql.c \
    src/formats/caliper/database_sqlite.c \
    src/formats/caliper/inclusive_leaves.c \
    src/formats/caliper/json_split_reader.c src/formats/caliper/json_split_reader.h \
    src/formats/caliper/loader.h \
    src/formats/caliper/metric_names.c src/formats/caliper/metric_names.h \
    src/formats/caliper/mysql_address.c src/formats/caliper/mysql_address.h \
    src/formats/caliper/mysql_options.c src/formats/caliper/mysql_options.h \
    src/formats/caliper/profile_files.c src/formats/caliper/profile_files.h \
    src/formats/caliper/recorder.c src/formats/caliper/recorder.h \
    src/formats/caliper/recorder_private.h \
    src/formats/caliper/run_facts.c src/formats/caliper/run_facts.h \
    src/formats/caliper/selection.c src/formats/caliper/selection.h \
    src/formats/caliper/spot_database.c src/formats/caliper/spot_database.h
