/* perfolio history list|steps|export|import|forget */
#pragma once

int pf_command_history(int argc, char **argv);
