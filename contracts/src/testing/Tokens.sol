// SPDX-License-Identifier: MIT
// solhint-disable one-contract-per-file
pragma solidity ^0.8.28;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {ERC4626} from "@openzeppelin/contracts/token/ERC20/extensions/ERC4626.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {ERC721} from "@openzeppelin/contracts/token/ERC721/ERC721.sol";

/// @title An ERC-20 that anyone can mint
contract TestToken is ERC20 {
    uint8 private immutable _decimals;

    constructor(string memory name_, string memory symbol_, uint8 decimals_) ERC20(name_, symbol_) {
        _decimals = decimals_;
    }

    function mint(address to, uint256 amount) external {
        _mint(to, amount);
    }

    function decimals() public view override returns (uint8) {
        return _decimals;
    }
}

/// @title A token whose `transfer` returns false and moves nothing
contract FalseToken is TestToken("False Token", "FALSE", 18) {
    function transfer(address, uint256) public pure override returns (bool) {
        return false;
    }
}

/// @title A token that burns 1% of each transfer on the way
contract FeeToken is TestToken("Fee Token", "FEE", 18) {
    function _update(address from, address to, uint256 amount) internal override {
        uint256 fee = from == address(0) ? 0 : amount / 100;
        if (fee != 0) super._update(from, address(0), fee);
        super._update(from, to, amount - fee);
    }
}

/// @title A token whose functions return nothing, like USDT
contract SilentToken {
    string public name = "Silent Token";
    string public symbol = "SILENT";
    uint8 public decimals = 18;
    mapping(address holder => uint256) public balanceOf;
    mapping(address holder => mapping(address spender => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 value);
    event Approval(address indexed owner, address indexed spender, uint256 value);

    function mint(address to, uint256 amount) external {
        balanceOf[to] += amount;
        emit Transfer(address(0), to, amount);
    }

    function approve(address spender, uint256 amount) external {
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
    }

    function transfer(address to, uint256 amount) external {
        _move(msg.sender, to, amount);
    }

    function transferFrom(address from, address to, uint256 amount) external {
        allowance[from][msg.sender] -= amount;
        _move(from, to, amount);
    }

    function _move(address from, address to, uint256 amount) private {
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }
}

/// @title An ERC-721 that anyone can mint
contract TestNft is ERC721("Test NFT", "NFT") {
    function mint(address to, uint256 tokenId) external {
        _mint(to, tokenId);
    }
}

/// @title A token that keeps shares, like stETH, and so moves up to a wei or two less than it is asked to
contract ShareToken is TestToken("Share Token", "SHARE", 18) {
    function balanceOf(address holder) public view override returns (uint256) {
        return super.balanceOf(holder) * 13 / 11;
    }

    function _update(address from, address to, uint256 amount) internal override {
        super._update(from, to, amount * 11 / 13);
    }
}

/// @title A token that changes an allowance only from or to zero, like USDT
contract ZeroFirstToken is TestToken("Zero First Token", "ZERO", 6) {
    function approve(address spender, uint256 amount) public override returns (bool) {
        // solhint-disable-next-line reason-string, gas-custom-errors
        require(amount == 0 || allowance(msg.sender, spender) == 0);
        return super.approve(spender, amount);
    }
}

/// @title OpenZeppelin's ERC-4626 vault
contract TestVault is ERC4626 {
    constructor(IERC20 asset_) ERC20("Test Vault", "VAULT") ERC4626(asset_) {}
}

/// @title A token with no name, symbol or decimals, which ERC-20 leaves optional
contract BareToken {
    mapping(address holder => uint256) public balanceOf;

    function mint(address to, uint256 amount) external {
        balanceOf[to] += amount;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        return true;
    }
}
