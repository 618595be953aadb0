_target_: lexspec.models.baselines.identity.Identity
title: Input vectors
