best-play-unproven = the best play that was found could not be proven, so no value is given
report-this-fault = this is a fault in wolf: please report it with this scenario
progress-solving = solving: between { $low }% and { $high }%, { $seen } positions
