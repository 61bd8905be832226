/* perfolio analyze: the flags, text and files of Holoscan's analyze.py. */
#pragma once

int pf_command_analyze(int argc, char **argv);
