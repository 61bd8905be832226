include src/output/html/local.mk
include src/output/pdf/local.mk
