_target_: lexspec.models.identity.Identity
title: Input vectors
